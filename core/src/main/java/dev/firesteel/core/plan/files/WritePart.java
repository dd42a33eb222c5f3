package dev.firesteel.core.plan.files;

import dev.firesteel.core.data.io.FileCodec;
import dev.firesteel.core.data.io.FileStatus;
import dev.firesteel.core.data.io.PartWriter;
import dev.firesteel.core.data.io.StagedFile;
import dev.firesteel.core.data.io.Staging;
import dev.firesteel.core.data.task.TaskScope;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.PartitionFunction;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;

/**
 * The task of a save: writes a partition to a file of this attempt's own, and returns that file.
 */
record WritePart<T>(Staging staging, PartFormat format, FileCodec compression)
    implements PartitionFunction<T, FileStatus> {
  @Override
  public Iterator<FileStatus> apply(Iterator<T> records, Computation computation)
      throws IOException {
    TaskScope task = computation.task();
    StagedFile file = staging.create(computation.partition(), task.taskId());
    task.closeOnCompletion(file::discardUnlessKept);
    try (OutputStream sink = compression.compress(file)) {
      PartWriter writer = format.newWriter(sink, computation.services());
      while (records.hasNext()) {
        task.throwIfKilled();
        writer.write(records.next());
        task.counters().outputRecords++;
      }
      writer.finish();
    }
    FileStatus staged = file.keep();
    task.counters().outputBytes += staged.size();
    return List.of(staged).iterator();
  }
}
