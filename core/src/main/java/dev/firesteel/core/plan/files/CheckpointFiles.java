package dev.firesteel.core.plan.files;

import dev.firesteel.core.data.io.CheckpointManifest;
import dev.firesteel.core.data.io.Compression;
import dev.firesteel.core.data.io.FileSplit;
import dev.firesteel.core.data.io.FileStatus;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.InputFile;
import dev.firesteel.core.data.io.OutputFolder;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Lineage;
import dev.firesteel.core.plan.lineage.TaskServices;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes a dataset to a checkpoint's folder, and makes a dataset from such a folder. */
final class CheckpointFiles {
  private CheckpointFiles() {}

  /** Runs a job, and returns a dataset that reads what it wrote. */
  static <T> Dataset<T> write(Dataset<T> dataset, String path) throws IOException {
    try (OutputFolder folder = FileOutputs.claim(dataset, path)) {
      List<FileStatus> winners =
          FileOutputs.stage(dataset, folder, PartFormat.CHECKPOINT, Compression.NONE);
      CheckpointManifest manifest = CheckpointManifest.of(folder, winners, dataset.partitioner());
      TaskServices services = dataset.lineage().services();
      manifest.writeTo(folder, services.settings(), services.serializer());
      Dataset<T> copy = source(dataset.lineage(), path, manifest);
      folder.commit(winners, "", dataset.lineage().commitCoordinator());
      return copy;
    }
  }

  static <T> Dataset<T> read(Lineage lineage, String path) throws IOException {
    TaskServices services = lineage.services();
    FileSystem fileSystem = services.files().forPath(path);
    CheckpointManifest manifest =
        CheckpointManifest.read(
            fileSystem, fileSystem.qualify(path), services.settings(), services.serializer());
    return source(lineage, path, manifest);
  }

  private static <T> Dataset<T> source(Lineage lineage, String path, CheckpointManifest manifest) {
    List<FileSplit[]> partitions = new ArrayList<>();
    for (InputFile part : manifest.parts()) {
      partitions.add(new FileSplit[] {FileSplit.whole(part)});
    }
    Dataset<T> dataset =
        lineage.source(() -> partitions, manifest.partitioner(), new FileFormats.Checkpoint<T>());
    dataset.setName(path);
    return dataset;
  }
}
