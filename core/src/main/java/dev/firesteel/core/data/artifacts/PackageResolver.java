package dev.firesteel.core.data.artifacts;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Turns the Maven coordinates of {@code --packages} into jars on this host. */
public interface PackageResolver {
  Setting<List<String>> PACKAGES =
      Setting.list("spark.jars.packages")
          .describedAs(
              "Libraries to fetch from Maven repositories, as `group:artifact:version`. spark-submit reads it.");

  /** The jars that the settings' packages need. With no packages, no resolver is loaded. */
  static List<Path> jarsFor(Settings settings) throws IOException {
    if (settings.get(PACKAGES).isEmpty()) {
      return List.of();
    }
    for (PackageResolver resolver : Features.providers(PackageResolver.class)) {
      return resolver.resolve(settings);
    }
    throw new IOException(
        PACKAGES.key()
            + " needs the distribution's folder features/packages, or dev.firesteel:firesteel-packages on the class path.");
  }

  /**
   * @throws IOException with a message for the user, whether the fault is in the settings or in a
   *     repository
   */
  List<Path> resolve(Settings settings) throws IOException;
}
