package dev.firesteel.core.data.io;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file's bytes are not what its format requires. Reading it again will not help. */
public final class CorruptFileException extends IOException {
  private static final long serialVersionUID = 1L;

  CorruptFileException(String path, String damage) {
    this(path, damage, null);
  }

  CorruptFileException(String path, String damage, @Nullable Throwable cause) {
    super("Cannot read " + path + ": " + damage + ".", cause);
  }
}
