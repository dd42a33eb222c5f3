package dev.firesteel.deploy.recovery;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a Master of release 0.1.0 had stored while a supervised driver ran an application. Never
 * change those files.
 */
public final class ReleasedState {
  public static final String SECRET = "golden";

  /** Whom that release's nodes in ZooKeeper admit, with that secret. */
  static final String DIGEST = "firesteel:zRG/bpoaQZWGGjeTzbZmlVBhsro=";

  private ReleasedState() {}

  public static List<Path> files() throws IOException, URISyntaxException {
    try (Stream<Path> files =
        Files.list(Path.of(ReleasedState.class.getResource("release-0.1.0").toURI()))) {
      return files.toList();
    }
  }
}
