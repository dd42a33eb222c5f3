package dev.firesteel.deploy.protocol;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import dev.firesteel.core.env.CustomResources;
import dev.firesteel.core.env.CustomResources.Component;
import java.util.Optional;

/** What a cluster-mode driver's settings ask of the cluster. */
public record DriverSettings(Demand demand, boolean supervised) {
  public static final Setting<Boolean> SUPERVISE =
      Setting.bool("spark.driver.supervise", false)
          .describedAs(
              "Whether a cluster-mode driver starts again when it fails or its Worker is lost.");

  public static final Setting<Optional<String>> ID =
      Setting.optionalString("spark.firesteel.driver.id")
          .describedAs("Set by the Worker: a cluster-mode driver's id.");

  /** Throws, with the cause and the cure, if no Worker could launch it. */
  public static DriverSettings of(DriverDescription description) {
    if (description.jar().isBlank() || description.mainClass().isBlank()) {
      throw new IllegalArgumentException("A driver needs a jar and a main class.");
    }
    Settings settings = Settings.of(description.settings());
    DriverJvm.javaOptions(settings);
    settings.get(DriverJvm.USER_CLASSES_FIRST);
    int memoryMiB =
        (int) Math.min(Integer.MAX_VALUE, ByteUnit.MiB.fromBytes(settings.get(DriverJvm.MEMORY)));
    return new DriverSettings(
        new Demand(
            settings.get(DriverJvm.CORES),
            memoryMiB,
            CustomResources.amounts(settings, Component.DRIVER)),
        settings.get(SUPERVISE));
  }
}
