package dev.firesteel.core.data.io;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;

/** The private folder in which the attempts of one save write their files. */
public record Staging(FileSystem fileSystem, String folder) implements Serializable {
  /** Creates an attempt's file. Its name is hidden, so that no input pattern picks it up. */
  public StagedFile create(int partition, long taskId) throws IOException {
    String path = FileSystem.child(folder, "_" + OutputFolder.partName(partition) + "-" + taskId);
    try {
      return new StagedFile(fileSystem, path, fileSystem.create(path));
    } catch (NoSuchFileException e) {
      throw new IOException(
          "Cannot find "
              + folder
              + ", which the driver made for this save. Either the save is over, or the folder is"
              + " not on a file system that the driver and every executor share.",
          e);
    } catch (IOException e) {
      throw StagedFile.cannotWrite(path, e);
    }
  }
}
