package dev.firesteel.core.cluster.jvm;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a submitted program's settings ask of its driver's JVM. */
public final class DriverJvm {
  public static final Setting<Integer> CORES =
      Setting.integer("spark.driver.cores", 1)
          .atLeast(1)
          .describedAs("The cores that a cluster sets aside for a cluster-mode driver.");
  public static final Setting<Long> MEMORY =
      Setting.size("spark.driver.memory", "1g", ByteUnit.MiB)
          .atLeast(16 << 20)
          .describedAs(
              "The driver's heap. Give it to spark-submit; it is too late in the program.");
  public static final Setting<String> CLASS_PATH =
      Setting.string("spark.driver.extraClassPath", "")
          .describedAs("Entries that go at the front of a submitted driver's class path.");
  public static final Setting<String> LIBRARY_PATH =
      Setting.string("spark.driver.extraLibraryPath", "")
          .describedAs("Folders of native libraries for a submitted driver.");
  public static final Setting<Boolean> USER_CLASSES_FIRST =
      Setting.bool("spark.driver.userClassPathFirst", false)
          .describedAs(
              "Whether a submitted driver prefers the classes in the application's jars to the engine's.");
  static final Setting<String> DEFAULT_OPTIONS =
      Setting.string("spark.driver.defaultJavaOptions", "")
          .describedAs("Options for a submitted driver's JVM, which go before the extra ones.");
  static final Setting<String> EXTRA_OPTIONS =
      Setting.string("spark.driver.extraJavaOptions", "")
          .describedAs("Options for a submitted driver's JVM. Quotes keep spaces. No `-Xmx`.");

  private DriverJvm() {}

  /** For cluster mode: a {@link DriverWrapper} that runs the program's main class. */
  public static JvmCommand command(
      Settings settings, List<String> engineClassPath, String driverId, String mainClass) {
    String extra = settings.get(CLASS_PATH);
    return new JvmCommand(
            javaOptions(settings),
            JvmCommand.join(extra.isEmpty() ? List.of() : List.of(extra), engineClassPath),
            settings.get(LIBRARY_PATH),
            Map.of(),
            DriverWrapper.class.getName(),
            List.of(driverId, mainClass))
        .withFlags(DefaultFlags.openPackages())
        .withFlags(List.of("-XX:-UsePerfData"));
  }

  /** The heap's size, and then the user's options. */
  public static List<String> javaOptions(Settings settings) {
    List<String> options = new ArrayList<>();
    options.add("-Xmx" + ByteUnit.MiB.fromBytes(settings.get(MEMORY)) + "m");
    for (Setting<String> setting : List.of(DEFAULT_OPTIONS, EXTRA_OPTIONS)) {
      for (String option : JavaOptions.split(settings.get(setting))) {
        if (option.startsWith("-Xmx")) {
          throw new IllegalArgumentException(
              setting.key() + " may not set the heap (" + option + "). Use --driver-memory.");
        }
        if (option.contains(SecurityManager.SECRET.key() + "=")) {
          throw new IllegalArgumentException(
              setting.key()
                  + " would put the secret in a command line. Use "
                  + SecurityManager.SECRET.key()
                  + ".file.");
        }
        options.add(option);
      }
    }
    return options;
  }
}
