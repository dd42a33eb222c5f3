package dev.firesteel.launcher.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.env.JavaOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * How the driver's JVM has to be started.
 *
 * <p>A JVM cannot change its own heap or options, so {@code bin/spark-submit} runs {@link #main}
 * first whenever the command line or a properties file may have something to say about them.
 */
record DriverJvm(String libraryPath, String classPath, List<String> options) {
  static final Setting<Long> MEMORY =
      Setting.size("spark.driver.memory", "1g", ByteUnit.MiB)
          .atLeast(16 << 20)
          .describedAs(
              "The driver's heap. Only spark-submit can apply it; it is too late in the program.");
  static final Setting<String> DEFAULT_OPTIONS =
      Setting.string("spark.driver.defaultJavaOptions", "")
          .describedAs("Options that spark-submit gives the driver's JVM before the extra ones.");
  static final Setting<String> EXTRA_OPTIONS =
      Setting.string("spark.driver.extraJavaOptions", "")
          .describedAs(
              "Options that spark-submit gives the driver's JVM. Quotes keep spaces. No `-Xmx`.");
  static final Setting<String> CLASS_PATH =
      Setting.string("spark.driver.extraClassPath", "")
          .describedAs("Entries that spark-submit puts at the front of the driver's class path.");
  static final Setting<String> LIBRARY_PATH =
      Setting.string("spark.driver.extraLibraryPath", "")
          .describedAs("Folders of native libraries that spark-submit gives the driver.");

  /** Takes spark-submit's arguments, and prints this record's fields, each ended by a NUL. */
  public static void main(String[] args) {
    try {
      SubmitSettings merged =
          SubmitSettings.merge(CommandLine.parse(List.of(args)), System.getenv(), Settings.empty());
      // In cluster mode the driver's options are for a JVM on another host.
      DriverJvm jvm =
          of(
              merged.isClusterMode() ? Settings.empty() : merged.settings(),
              System.getenv().getOrDefault("SPARK_SUBMIT_OPTS", ""));
      List<String> fields = new ArrayList<>(List.of("driver-jvm", jvm.libraryPath, jvm.classPath));
      fields.addAll(jvm.options);
      // The first field lets the script skip whatever the JVM or an agent has printed before it.
      System.out.writeBytes(("\0" + String.join("\0", fields) + "\0").getBytes(UTF_8));
      System.out.flush();
    } catch (Refusal refusal) {
      System.exit(refusal.report());
    }
  }

  static DriverJvm of(Settings settings, String submitOptions) {
    try {
      List<String> options = new ArrayList<>(JavaOptions.split(submitOptions));
      options.add("-Xmx" + ByteUnit.MiB.fromBytes(settings.get(MEMORY)) + "m");
      for (Setting<String> setting : List.of(DEFAULT_OPTIONS, EXTRA_OPTIONS)) {
        for (String option : JavaOptions.split(settings.get(setting))) {
          if (option.startsWith("-Xmx")) {
            throw new Refusal(
                setting.key() + " may not set the heap (" + option + "). Use --driver-memory.");
          }
          options.add(option);
        }
      }
      return new DriverJvm(settings.get(LIBRARY_PATH), settings.get(CLASS_PATH), options);
    } catch (IllegalArgumentException badValue) {
      throw new Refusal(String.valueOf(badValue.getMessage()));
    }
  }
}
