package dev.firesteel.launcher.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import dev.firesteel.core.cluster.jvm.JavaOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * How the driver's JVM has to be started.
 *
 * <p>A JVM cannot change its own heap or options, so {@code bin/spark-submit} runs {@link #main}
 * first whenever the command line or a properties file may have something to say about them.
 */
record SubmitJvm(String libraryPath, String classPath, List<String> options) {
  /** Takes spark-submit's arguments, and prints this record's fields, each ended by a NUL. */
  public static void main(String[] args) {
    try {
      SubmitSettings merged =
          SubmitSettings.merge(CommandLine.parse(List.of(args)), System.getenv(), Settings.empty());
      // In cluster mode the driver's options are for a JVM on another host.
      SubmitJvm jvm =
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

  static SubmitJvm of(Settings settings, String submitOptions) {
    try {
      List<String> options = new ArrayList<>(JavaOptions.split(submitOptions));
      options.addAll(DriverJvm.javaOptions(settings));
      return new SubmitJvm(
          settings.get(DriverJvm.LIBRARY_PATH), settings.get(DriverJvm.CLASS_PATH), options);
    } catch (IllegalArgumentException badValue) {
      throw new Refusal(String.valueOf(badValue.getMessage()));
    }
  }
}
