package dev.firesteel.core.data.artifacts;

import java.io.FileNotFoundException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Turns what a user wrote for a jar or a file into a path on the driver. */
final class ArtifactPaths {
  private ArtifactPaths() {}

  /** Takes a plain path, or a {@code file:} or {@code local:} URI. */
  static Path resolve(String given) throws FileNotFoundException {
    if (given.isBlank()) {
      throw new IllegalArgumentException("The path is empty. Name a jar, a file or a folder.");
    }
    Path path = Path.of(pathOf(given)).toAbsolutePath().normalize();
    if (!Files.exists(path)) {
      throw new FileNotFoundException(
          "File " + path + " does not exist, so it cannot be shipped to the executors.");
    }
    if (path.getFileName() == null) {
      throw new IllegalArgumentException("The root folder cannot be shipped. Name one inside it.");
    }
    return path;
  }

  private static String pathOf(String given) {
    String lowerCase = given.toLowerCase(Locale.ROOT);
    if (!lowerCase.startsWith("file:/") && !lowerCase.startsWith("local:/")) {
      return given;
    }
    try {
      // Programs write "file://" + path, and leave its spaces as they are.
      URI uri = new URI(given.replace(" ", "%20"));
      boolean isHere = uri.getAuthority() == null || uri.getAuthority().equals("localhost");
      if (!isHere || uri.getQuery() != null || uri.getFragment() != null) {
        throw new URISyntaxException(given, "It has a host, a query or a fragment");
      }
      return uri.getPath();
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(
          "'" + given + "' is not the URI of a file (" + e.getReason() + "). Give a plain path.",
          e);
    }
  }
}
