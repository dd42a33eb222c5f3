package example.closures;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.Function0;

/** Closures as a program writes them, outside the engine's packages. */
public final class Report implements Serializable {
  /** Stands for any resource that cannot travel. */
  public static final class Connection {}

  private static final long LARGE_CONSTANT = 1L << 40;

  private final List<Connection> pool = List.of(new Connection());

  /** The lambda gives its own line. */
  public Function0<Long> capturingThis() {
    return () -> new Throwable().getStackTrace()[0].getLineNumber() % LARGE_CONSTANT * pool.size();
  }

  public static Function0<String> capturing(Object captured) {
    return () -> captured.toString();
  }

  public void handOver(Consumer<Object> engine) {
    engine.accept(this);
  }
}
