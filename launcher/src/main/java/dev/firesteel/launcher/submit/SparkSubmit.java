package dev.firesteel.launcher.submit;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.MainMethod;
import dev.firesteel.core.env.LogBackend;
import dev.firesteel.core.env.RivalSpark;
import dev.firesteel.launcher.handle.StatusReports;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Objects;
import org.apache.spark.SparkConf;

/** The main class of {@code bin/spark-submit}. In client mode its JVM becomes the driver. */
public final class SparkSubmit {
  private static final int NO_ARGUMENTS = 255;
  private static final String USAGE =
      """
      Usage: spark-submit [options] APP.jar [arguments of the program]
             spark-submit --master spark://HOST:PORT --status ID | --kill ID
             spark-submit --check [--class NAME] [--jars JARS] APP.jar [MORE.jar ...]
             run-example [options] EXAMPLE [arguments of the example]

      Runs a program written for Apache Spark's RDD API on Firesteel. For example:
        spark-submit --master 'local[4]' --class com.example.Report report.jar input output

      Options:
      %s
      From the strongest to the weakest, settings come from the program, a flag of their own, --conf,
      the properties files, spark-defaults.conf in $SPARK_CONF_DIR, and environment variables.
      Not supported: Python and R.
      """;

  private SparkSubmit() {}

  public static void main(String[] args) throws IllegalAccessException {
    LogBackend.pickFirst();
    int exitCode;
    try {
      exitCode = run(CommandLine.parse(List.of(args)), args.length == 0);
    } catch (Refusal refusal) {
      exitCode = refusal.report();
    }
    // After a success the program's own threads may still have work to do.
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }

  private static int run(CommandLine command, boolean isEmpty) throws IllegalAccessException {
    if (isEmpty || command.has(Flag.HELP)) {
      (isEmpty ? System.err : System.out).print(USAGE.formatted(Flag.describeAll()));
      return isEmpty ? NO_ARGUMENTS : 0;
    }
    if (command.has(Flag.VERSION)) {
      String version =
          Objects.requireNonNullElse(
              SparkSubmit.class.getPackage().getImplementationVersion(), "(not packaged)");
      System.out.println(
          "Firesteel " + version + ", with Apache Spark's RDD API, on Java " + Runtime.version());
      return 0;
    }
    return command.has(Flag.CHECK) ? CheckCommand.run(command) : submit(command);
  }

  private static int submit(CommandLine command) throws IllegalAccessException {
    SubmitSettings merged =
        SubmitSettings.merge(command, System.getenv(), Settings.fromSystemProperties());
    for (String key : merged.ignoredKeys()) {
      System.err.println("Warning: Ignoring non-Spark config property: " + key);
    }
    StatusReports reports = new StatusReports(merged.settings());
    reports.connected();
    try {
      merged.refuseUnsupported();
      refuseRivalSpark();
      if (merged.isClusterMode() || command.has(Flag.KILL) || command.has(Flag.STATUS)) {
        return ClusterMode.run(command, merged.settings());
      }
      return run(Application.of(command, merged.settings()), command.has(Flag.VERBOSE), reports);
    } catch (Refusal refusal) {
      reports.failed(String.valueOf(refusal.getMessage()));
      throw refusal;
    }
  }

  /** A context checks this too, but not if Spark's jar comes first and so supplies the context. */
  private static void refuseRivalSpark() {
    try {
      RivalSpark.refuse();
    } catch (IllegalStateException rival) {
      throw new Refusal(String.valueOf(rival.getMessage()));
    }
  }

  static void printPlan(String mainClass, Settings settings) {
    System.err.println("Main class: " + mainClass);
    System.err.print("Settings:\n" + SparkConf.of(settings).toDebugString().indent(2));
  }

  private static int run(Application application, boolean isVerbose, StatusReports reports)
      throws IllegalAccessException {
    if (isVerbose) {
      printPlan(application.mainClass(), application.settings());
    }
    Throwable failure;
    try {
      application.run();
      MainMethod.returned();
      return 0;
    } catch (InvocationTargetException e) {
      failure = Objects.requireNonNull(e.getCause());
    } catch (LinkageError inStaticInitializer) {
      failure = inStaticInitializer;
    }
    Thread main = Thread.currentThread();
    main.getUncaughtExceptionHandler().uncaughtException(main, failure);
    System.err.print(LinkErrors.advice(failure, application.jars()));
    reports.failed(failure.toString());
    MainMethod.threw(failure);
    return 1;
  }
}
