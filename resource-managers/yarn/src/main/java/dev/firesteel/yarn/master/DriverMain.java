package dev.firesteel.yarn.master;

import dev.firesteel.common.Secrets;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.artifacts.UserClassLoader;
import dev.firesteel.deploy.protocol.DriverSettings;
import dev.firesteel.yarn.launch.ApplicationPlan;
import dev.firesteel.yarn.launch.Handover;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * The main class of a cluster-mode driver. It reads its {@link Handover} from standard input, and
 * halts when that ends.
 */
public final class DriverMain {
  /** Where it leaves the stack trace of the program's failure, for the diagnostics. */
  static final String FAILURE_FILE = "__spark_failure__";

  private DriverMain() {}

  public static void main(String[] arguments) throws IOException {
    InputStream parent = System.in;
    Handover.ToMaster handover = (Handover.ToMaster) Handover.read(parent);
    System.setIn(InputStream.nullInputStream());
    Threads.daemon("firesteel-parent-watch", () -> haltAtEndOf(parent)).start();
    Secrets.inherit(handover.secret());
    try {
      run(handover.plan());
    } catch (InvocationTargetException e) {
      fail(e.getTargetException());
    } catch (Throwable failure) {
      fail(failure);
    }
    // A thread that the program forgot would otherwise hold the cluster's containers for ever.
    System.exit(0);
  }

  private static void run(ApplicationPlan plan) throws IOException, ReflectiveOperationException {
    ApplicationPlan.Program program = plan.program().orElseThrow();
    plan.settings().forEach(System::setProperty);
    System.setProperty("spark.jars", toUris(program.jars()));
    System.setProperty("spark.files", toUris(program.files()));
    UserClassLoader loader =
        new UserClassLoader(
            DriverMain.class.getClassLoader(),
            Settings.of(plan.settings()).get(DriverSettings.USER_CLASSES_FIRST));
    // The program's own jar is the last, and goes first.
    List<String> jars = program.jars();
    for (int i = 0; i < jars.size(); i++) {
      loader.add(Path.of(jars.get((i + jars.size() - 1) % jars.size())).toAbsolutePath());
    }
    Thread.currentThread().setContextClassLoader(loader);
    Method main =
        Class.forName(program.mainClass(), false, loader).getMethod("main", String[].class);
    main.setAccessible(true); // Its class need not be public.
    main.invoke(null, (Object) program.arguments().toArray(new String[0]));
  }

  private static String toUris(List<String> links) throws IOException {
    StringJoiner uris = new StringJoiner(",");
    for (String link : links) {
      uris.add(Path.of(link).toRealPath().toUri().toString().replace(",", "%2C"));
    }
    return uris.toString();
  }

  private static void fail(Throwable failure) {
    try {
      failure.printStackTrace();
      Files.write(
          Path.of(FAILURE_FILE),
          ExceptionUtils.getStackTrace(failure).getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      e.printStackTrace();
    } finally {
      System.exit(1);
    }
  }

  private static void haltAtEndOf(InputStream parent) {
    try {
      parent.transferTo(OutputStream.nullOutputStream());
    } catch (IOException broken) {
      broken.printStackTrace();
    }
    Runtime.getRuntime().halt(1);
  }
}
