package dev.firesteel.core.data.io;

import java.io.Serializable;

/** The bytes of a file from {@code start} up to {@code end}. Each format says what they own. */
public record FileSplit(InputFile file, long start, long end) implements Serializable {
  public static FileSplit whole(InputFile file) {
    return new FileSplit(file, 0, file.size());
  }
}
