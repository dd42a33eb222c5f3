package dev.firesteel.core.data.artifacts;

/**
 * What an executor is told about something that the driver ships.
 *
 * @param name one file name, which therefore cannot lead out of a folder
 * @param source its absolute path on the driver
 * @param size its bytes when it was added; 0 for a folder
 * @param modifiedMillis when it had last been changed then
 * @param checksum of a file's content; 0 for a jar or a folder
 */
public record Artifact(
    Kind kind, String name, String source, long size, long modifiedMillis, long checksum) {
  /** A folder travels as a zip archive. */
  public enum Kind {
    JAR,
    FILE,
    FOLDER
  }

  public Artifact {
    if (name.isEmpty() || name.equals(".") || name.equals("..") || name.contains("/")) {
      throw new IllegalArgumentException("'" + name + "' is not the name of a file");
    }
  }

  /** Jars have one set of names, and files and folders share another. */
  String blobName() {
    return (kind == Kind.JAR ? "jar/" : "file/") + name;
  }
}
