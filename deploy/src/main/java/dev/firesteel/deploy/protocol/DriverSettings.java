package dev.firesteel.deploy.protocol;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.env.CustomResources;
import dev.firesteel.core.env.CustomResources.Component;
import dev.firesteel.core.env.JavaOptions;
import java.util.ArrayList;
import java.util.List;

/** What a cluster-mode driver's settings ask of the cluster. */
public record DriverSettings(Demand demand, boolean supervised) {
  public static final Setting<Integer> CORES =
      Setting.integer("spark.driver.cores", 1)
          .atLeast(1)
          .describedAs("The cores that a cluster sets aside for a cluster-mode driver.");
  public static final Setting<Boolean> SUPERVISE =
      Setting.bool("spark.driver.supervise", false)
          .describedAs(
              "Whether a cluster-mode driver starts again when it fails or its Worker is lost.");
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

  /** Throws, with the cause and the cure, if no Worker could launch it. */
  public static DriverSettings of(DriverDescription description) {
    if (description.jar().isBlank() || description.mainClass().isBlank()) {
      throw new IllegalArgumentException("A driver needs a jar and a main class.");
    }
    Settings settings = Settings.of(description.settings());
    javaOptions(settings);
    settings.get(USER_CLASSES_FIRST);
    int memoryMiB = (int) Math.min(Integer.MAX_VALUE, ByteUnit.MiB.fromBytes(settings.get(MEMORY)));
    return new DriverSettings(
        new Demand(
            settings.get(CORES), memoryMiB, CustomResources.amounts(settings, Component.DRIVER)),
        settings.get(SUPERVISE));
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
