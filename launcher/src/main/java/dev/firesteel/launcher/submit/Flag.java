package dev.firesteel.launcher.submit;

import java.util.List;
import java.util.Optional;

/**
 * The options of spark-submit. {@code bin/spark-submit} has to know which ones take no value.
 *
 * <p>This table stands in for picocli, which would add a tenth of a second to every start.
 */
enum Flag {
  MASTER(
      "--master URL",
      "spark.master",
      "local[N], local-cluster[N,C,M], spark://host:port or yarn (default local[*])"),
  CLASS("--class NAME", "", "The main class (default: Main-Class in the jar's manifest)"),
  NAME("--name NAME", "spark.app.name", "The application's name (default: the main class)"),
  JARS("--jars A,B", "spark.jars", "More jars for the driver and the executors"),
  PACKAGES(
      "--packages G:A:V,...", "spark.jars.packages", "Libraries to fetch from Maven repositories"),
  EXCLUDE_PACKAGES(
      "--exclude-packages G:A,...", "spark.jars.excludes", "Dependencies of theirs to leave out"),
  REPOSITORIES("--repositories URL,...", "spark.jars.repositories", "More repositories to look in"),
  FILES("--files A,B", "spark.files", "Files that tasks find through SparkFiles.get"),
  CONF("--conf,-c KEY=VALUE", "", "Any spark.* setting; may be repeated"),
  PROPERTIES_FILE(
      "--properties-file FILE", "", "Settings to use instead of conf/spark-defaults.conf"),
  EXTRA_PROPERTIES_FILE(
      "--extra-properties-file FILE", "", "Settings that override those; may be repeated"),
  LOAD_SPARK_DEFAULTS(
      "--load-spark-defaults", "", "Read spark-defaults.conf as well as --properties-file"),
  DEPLOY_MODE(
      "--deploy-mode MODE",
      "spark.submit.deployMode",
      "Where the driver runs: client, in this process (default), or cluster"),
  DRIVER_MEMORY(
      "--driver-memory SIZE",
      "spark.driver.memory",
      "The driver's heap, such as 512m or 4g (default 1g)"),
  DRIVER_JAVA_OPTIONS(
      "--driver-java-options TEXT",
      "spark.driver.extraJavaOptions",
      "Options for the driver's JVM"),
  DRIVER_CLASS_PATH(
      "--driver-class-path PATH",
      "spark.driver.extraClassPath",
      "Entries at the front of the driver's class path"),
  DRIVER_LIBRARY_PATH(
      "--driver-library-path PATH",
      "spark.driver.extraLibraryPath",
      "Folders of native libraries for the driver"),
  EXECUTOR_MEMORY(
      "--executor-memory SIZE", "spark.executor.memory", "Each executor's heap (default 1g)"),
  EXECUTOR_CORES(
      "--executor-cores N",
      "spark.executor.cores",
      "Each executor's cores (default: all of its Worker's)"),
  TOTAL_EXECUTOR_CORES(
      "--total-executor-cores N", "spark.cores.max", "The most cores to take from the cluster"),
  DRIVER_CORES(
      "--driver-cores N", "spark.driver.cores", "Cluster mode: the driver's cores (default 1)"),
  SUPERVISE(
      "--supervise",
      "spark.driver.supervise",
      "Cluster mode on spark://: restart a driver that fails"),
  STATUS("--status ID", "", "Print the state of a driver that was submitted in cluster mode"),
  KILL("--kill ID", "", "Kill such a driver"),
  QUEUE("--queue NAME", "spark.yarn.queue", "YARN: the queue (default: default)"),
  NUM_EXECUTORS("--num-executors N", "spark.executor.instances", "YARN: how many executors"),
  ARCHIVES(
      "--archives A,B#ALIAS", "spark.archives", "Archives to unpack for tasks, each into a folder"),
  PRINCIPAL("--principal NAME", "spark.kerberos.principal", "Kerberos: whom to log in as"),
  KEYTAB(
      "--keytab FILE", "spark.kerberos.keytab", "Kerberos: its keys (default: the ticket cache)"),
  PROXY_USER("--proxy-user NAME", "spark.firesteel.proxyUser", "Use Hadoop on behalf of this user"),
  CHECK("--check", "", "List what the program needs and its class path lacks; run nothing"),
  VERBOSE("--verbose,-v", "", "Print the settings before the program starts"),
  VERSION("--version", "", "Print the version"),
  HELP("--help,-h", "", "Print this text"),

  /** From {@code bin/run-example}: the first argument then names a class in this jar. */
  EXAMPLES_JAR("--examples-jar JAR", "", "");

  private final String synopsis;
  private final List<String> spellings;
  private final String key;
  private final String help;

  Flag(String synopsis, String key, String help) {
    this.synopsis = synopsis;
    this.spellings = List.of(synopsis.split(" ")[0].split(","));
    this.key = key;
    this.help = help;
  }

  static Optional<Flag> spelled(String word) {
    for (Flag flag : values()) {
      if (flag.spellings.contains(word)) {
        return Optional.of(flag);
      }
    }
    return Optional.empty();
  }

  /** A line for each option that is meant for users. */
  static String describeAll() {
    StringBuilder lines = new StringBuilder();
    for (Flag flag : values()) {
      if (!flag.help.isEmpty()) {
        lines.append("  %-29s %s\n".formatted(flag.synopsis.replace(",-", ", -"), flag.help));
      }
    }
    return lines.toString();
  }

  boolean takesValue() {
    return synopsis.indexOf(' ') >= 0;
  }

  /** The setting that the flag stands for, or "". */
  String key() {
    return key;
  }
}
