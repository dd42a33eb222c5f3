package org.apache.spark.sql;

import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.io.Closeable;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Function0;
import scala.Option;

/** What many programs start from. Here it leads to a {@link SparkContext}, and not to SQL. */
public class SparkSession implements Serializable, Closeable {
  private static final long serialVersionUID = 1L;

  private final transient SparkContext context;
  private final transient RuntimeConfig conf;

  /** For {@link SparkContext#session}. Programs use {@link #builder}. */
  public SparkSession(SparkContext context) {
    this.context = context;
    this.conf = new RuntimeConfig(context.getConf());
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The session of the oldest live context, if it has one. */
  public static Option<SparkSession> getActiveSession() {
    Option<SparkContext> active = SparkContext$.MODULE$.getActive();
    return Option.apply(active.isEmpty() ? null : active.get().session(false));
  }

  public static Option<SparkSession> getDefaultSession() {
    return getActiveSession();
  }

  public static SparkSession active() {
    Option<SparkSession> session = getActiveSession();
    if (session.isEmpty()) {
      throw new IllegalStateException(
          "No active or default Spark session found. Call SparkSession.builder().getOrCreate().");
    }
    return session.get();
  }

  public SparkContext sparkContext() {
    return context;
  }

  public String version() {
    return context.version();
  }

  public RuntimeConfig conf() {
    return conf;
  }

  public DataFrameReader read() {
    return new DataFrameReader(context);
  }

  /** Another session of the same context, with settings of its own. */
  public SparkSession newSession() {
    return new SparkSession(context);
  }

  /** Runs the body, and prints how long it took. */
  public <T> T time(Function0<T> body) {
    long start = System.nanoTime();
    T result = body.apply();
    System.out.println("Time taken: " + (System.nanoTime() - start) / 1_000_000 + " ms");
    return result;
  }

  public void stop() {
    context.stop();
  }

  @Override
  public void close() {
    stop();
  }

  public Dataset<Object> sql(String query) {
    throw NoSql.in("SparkSession.sql");
  }

  public Dataset<Object> table(String name) {
    throw NoSql.in("SparkSession.table");
  }

  public Dataset<Object> emptyDataFrame() {
    throw NoSql.in("SparkSession.emptyDataFrame");
  }

  public Dataset<Object> createDataFrame(JavaRDD<?> beans, Class<?> beanClass) {
    throw NoSql.in("SparkSession.createDataFrame");
  }

  public Dataset<Object> createDataFrame(RDD<?> beans, Class<?> beanClass) {
    throw NoSql.in("SparkSession.createDataFrame");
  }

  public Dataset<Object> createDataFrame(List<?> beans, Class<?> beanClass) {
    throw NoSql.in("SparkSession.createDataFrame");
  }

  public Dataset<Long> range(long end) {
    return range(0, end);
  }

  public Dataset<Long> range(long start, long end) {
    return range(start, end, 1);
  }

  public Dataset<Long> range(long start, long end, long step) {
    return range(start, end, step, 1);
  }

  public Dataset<Long> range(long start, long end, long step, int numPartitions) {
    throw NoSql.in("SparkSession.range");
  }

  /** Gathers settings, for a new context or for the session of one that runs. */
  public static class Builder {
    private final Map<String, String> options = new LinkedHashMap<>();
    private @Nullable SparkContext given;

    public Builder appName(String name) {
      return config("spark.app.name", name);
    }

    public Builder master(String master) {
      return config("spark.master", master);
    }

    public synchronized Builder config(String key, String value) {
      options.put(key, value);
      return this;
    }

    public Builder config(String key, long value) {
      return config(key, Long.toString(value));
    }

    public Builder config(String key, double value) {
      return config(key, Double.toString(value));
    }

    public Builder config(String key, boolean value) {
      return config(key, Boolean.toString(value));
    }

    public Builder config(Map<String, ?> settings) {
      settings.forEach((key, value) -> config(key, value.toString()));
      return this;
    }

    public Builder config(scala.collection.immutable.Map<String, ?> settings) {
      return config(ScalaCollections.toJava(settings));
    }

    public Builder config(SparkConf conf) {
      return config(conf.getAllAsJavaMap());
    }

    public synchronized Builder sparkContext(SparkContext context) {
      given = context;
      return this;
    }

    /** Changes nothing, since only SQL would use Hive. Many RDD programs call it from habit. */
    public Builder enableHiveSupport() {
      return this;
    }

    /** The only kind of session here. */
    public Builder classic() {
      return this;
    }

    public Builder remote(String address) {
      throw NoSql.in("Spark Connect");
    }

    /**
     * The session of the oldest live context, or of a new one. The settings go to its {@code conf}.
     */
    public synchronized SparkSession getOrCreate() {
      return configured(Objects.requireNonNull(context().session(true)));
    }

    public synchronized SparkSession create() {
      return configured(new SparkSession(context()));
    }

    private SparkSession configured(SparkSession session) {
      options.forEach(session.conf::set);
      return session;
    }

    private SparkContext context() {
      SparkConf conf = new SparkConf();
      options.forEach(conf::set);
      return given != null
          ? given
          : SparkContext.getOrCreate(
              conf.setIfMissing("spark.app.name", java.util.UUID.randomUUID().toString()));
    }
  }
}
