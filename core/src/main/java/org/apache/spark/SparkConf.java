package org.apache.spark;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Durations;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Sizes;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.internal.config.ConfigReader;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/** An application's settings. A context copies them when it starts. Safe to share among threads. */
public class SparkConf implements ReadOnlySparkConf, Cloneable, Serializable {
  static final Setting<Optional<String>> HOME =
      Setting.optionalString("spark.home")
          .describedAs("What getSparkHome returns. The engine needs no home.");

  private static final long serialVersionUID = 1;
  private static final String KRYO_CLASSES = "spark.kryo.classesToRegister";

  private final Map<String, String> values = new ConcurrentHashMap<>();

  /**
   * Starts with the {@code spark.*} system properties, which is where spark-submit puts its own.
   */
  public SparkConf() {
    this(true);
  }

  public SparkConf(boolean loadDefaults) {
    if (loadDefaults) {
      values.putAll(Settings.fromSystemProperties().asMap());
    }
  }

  /** A configuration that holds these settings and no others. */
  public static SparkConf of(Settings settings) {
    SparkConf conf = new SparkConf(false);
    conf.values.putAll(settings.asMap());
    return conf;
  }

  /** An immutable copy, in the form that the engine reads. */
  public Settings toSettings() {
    return Settings.of(values);
  }

  public SparkConf set(String key, String value) {
    if (key == null || value == null) {
      throw new NullPointerException(key == null ? "null key" : "null value for " + key);
    }
    values.put(key, value);
    return this;
  }

  /** The same as {@link #set(String, String)}, which has no warnings to silence. */
  public SparkConf set(String key, String value, boolean silent) {
    return set(key, value);
  }

  public SparkConf setIfMissing(String key, String value) {
    values.putIfAbsent(key, value);
    return this;
  }

  public SparkConf remove(String key) {
    values.remove(key);
    return this;
  }

  public SparkConf setMaster(String master) {
    return set("spark.master", master);
  }

  public SparkConf setAppName(String name) {
    return set("spark.app.name", name);
  }

  public SparkConf setSparkHome(String home) {
    return set(HOME.key(), home);
  }

  /** Sets the jars that executors receive. Null entries are left out. */
  public SparkConf setJars(String[] jars) {
    StringJoiner list = new StringJoiner(",");
    for (String jar : jars) {
      if (jar != null) {
        list.add(jar);
      }
    }
    return set("spark.jars", list.toString());
  }

  public SparkConf setJars(Seq<String> jars) {
    return setJars(ScalaCollections.list(jars).toArray(new String[0]));
  }

  public SparkConf setAll(scala.collection.Iterable<Tuple2<String, String>> settings) {
    settings.foreach(setting -> set(setting._1(), setting._2()));
    return this;
  }

  public SparkConf setExecutorEnv(Seq<Tuple2<String, String>> variables) {
    variables.foreach(variable -> setExecutorEnv(variable._1(), variable._2()));
    return this;
  }

  public Seq<Tuple2<String, String>> getExecutorEnv() {
    return ScalaCollections.seq(List.of(getAllWithPrefix("spark.executorEnv.")));
  }

  /** Changes nothing: Avro's records travel whether or not their schemas are registered. */
  public SparkConf registerAvroSchemas(Seq<?> schemas) {
    return this;
  }

  public SparkConf setExecutorEnv(String variable, String value) {
    return set("spark.executorEnv." + variable, value);
  }

  public SparkConf setExecutorEnv(Tuple2<String, String>[] variables) {
    for (Tuple2<String, String> variable : variables) {
      setExecutorEnv(variable._1(), variable._2());
    }
    return this;
  }

  /** Adds to the classes that Kryo knows, and makes Kryo the serializer. */
  public SparkConf registerKryoClasses(Class<?>[] classes) {
    Set<String> names = new LinkedHashSet<>(toSettings().get(Setting.list(KRYO_CLASSES)));
    for (Class<?> type : classes) {
      names.add(type.getName());
    }
    set(KRYO_CLASSES, String.join(",", names));
    return set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
  }

  @Override
  public boolean contains(String key) {
    return values.containsKey(key);
  }

  /** Throws {@link NoSuchElementException} if the key is not set. */
  @Override
  public String get(String key) {
    String value = values.get(key);
    if (value == null) {
      throw new NoSuchElementException(key);
    }
    return value;
  }

  @Override
  public String get(String key, String defaultValue) {
    return values.getOrDefault(key, defaultValue);
  }

  @Override
  public Option<String> getOption(String key) {
    return Option.apply(values.get(key));
  }

  /** For Spark's libraries, whose jars declare the entries. */
  @Override
  public <T> T get(ConfigEntry<T> entry) {
    return entry.readFrom(new ConfigReader(values));
  }

  public boolean contains(ConfigEntry<?> entry) {
    return contains(entry.key()) || entry.alternatives().exists(this::contains);
  }

  public <T> SparkConf set(ConfigEntry<T> entry, T value) {
    return set(entry.key(), entry.stringConverter().apply(value));
  }

  public <T> SparkConf setIfMissing(ConfigEntry<T> entry, T value) {
    return setIfMissing(entry.key(), entry.stringConverter().apply(value));
  }

  public SparkConf remove(ConfigEntry<?> entry) {
    return remove(entry.key());
  }

  /** Every setting, in the order of the keys. */
  @Override
  public Tuple2<String, String>[] getAll() {
    return getAllWithPrefix("");
  }

  public Map<String, String> getAllAsJavaMap() {
    return toSettings().asMap();
  }

  /** The settings whose keys start with the prefix, with the prefix taken off. */
  @SuppressWarnings("unchecked")
  public Tuple2<String, String>[] getAllWithPrefix(String prefix) {
    List<Tuple2<String, String>> pairs = new ArrayList<>();
    for (Map.Entry<String, String> entry : toSettings().withPrefix(prefix).entrySet()) {
      pairs.add(new Tuple2<>(entry.getKey(), entry.getValue()));
    }
    return (Tuple2<String, String>[]) pairs.toArray(new Tuple2<?, ?>[0]);
  }

  /** Known only to the configuration that a started context returns. */
  public String getAppId() {
    return get("spark.app.id");
  }

  @Override
  public int getInt(String key, int defaultValue) {
    return toSettings().get(Setting.integer(key, defaultValue));
  }

  @Override
  public long getLong(String key, long defaultValue) {
    return parse(key, get(key, Long.toString(defaultValue)), Long::valueOf);
  }

  @Override
  public double getDouble(String key, double defaultValue) {
    return parse(key, get(key, Double.toString(defaultValue)), Double::valueOf);
  }

  @Override
  public boolean getBoolean(String key, boolean defaultValue) {
    return toSettings().get(Setting.bool(key, defaultValue));
  }

  /** Reads a size such as {@code 64k}. Here and below, a bare number is in the unit asked for. */
  public long getSizeAsBytes(String key) {
    return size(key, get(key), ByteUnit.BYTE);
  }

  public long getSizeAsBytes(String key, long defaultValue) {
    return contains(key) ? getSizeAsBytes(key) : defaultValue;
  }

  public long getSizeAsBytes(String key, String defaultValue) {
    return size(key, get(key, defaultValue), ByteUnit.BYTE);
  }

  public long getSizeAsKb(String key) {
    return size(key, get(key), ByteUnit.KiB);
  }

  public long getSizeAsKb(String key, String defaultValue) {
    return size(key, get(key, defaultValue), ByteUnit.KiB);
  }

  public long getSizeAsMb(String key) {
    return size(key, get(key), ByteUnit.MiB);
  }

  public long getSizeAsMb(String key, String defaultValue) {
    return size(key, get(key, defaultValue), ByteUnit.MiB);
  }

  public long getSizeAsGb(String key) {
    return size(key, get(key), ByteUnit.GiB);
  }

  public long getSizeAsGb(String key, String defaultValue) {
    return size(key, get(key, defaultValue), ByteUnit.GiB);
  }

  public long getTimeAsMs(String key) {
    return time(key, get(key), TimeUnit.MILLISECONDS);
  }

  public long getTimeAsMs(String key, String defaultValue) {
    return time(key, get(key, defaultValue), TimeUnit.MILLISECONDS);
  }

  public long getTimeAsSeconds(String key) {
    return time(key, get(key), TimeUnit.SECONDS);
  }

  public long getTimeAsSeconds(String key, String defaultValue) {
    return time(key, get(key, defaultValue), TimeUnit.SECONDS);
  }

  /** One {@code key=value} line for each setting, with secrets and passwords hidden. */
  public String toDebugString() {
    StringJoiner lines = new StringJoiner("\n");
    SecurityManager.redact(getAllAsJavaMap(), toSettings())
        .forEach((key, value) -> lines.add(key + "=" + value));
    return lines.toString();
  }

  @Override
  public SparkConf clone() {
    return of(toSettings());
  }

  private static long size(String key, String text, ByteUnit unit) {
    return unit.fromBytes(parse(key, text, size -> Sizes.parse(size, unit)));
  }

  private static long time(String key, String text, TimeUnit unit) {
    return unit.convert(parse(key, text, time -> Durations.parse(time, unit)));
  }

  private static <T> T parse(String key, String text, Function<String, T> parser) {
    try {
      return parser.apply(text.strip());
    } catch (NumberFormatException e) {
      throw new NumberFormatException(key + " has a bad value. " + e.getMessage());
    }
  }
}
