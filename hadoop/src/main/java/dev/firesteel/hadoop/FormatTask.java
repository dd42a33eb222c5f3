package dev.firesteel.hadoop;

import dev.firesteel.core.data.task.TaskScope;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.PartitionFunction;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import scala.Tuple2;

/**
 * The task of a save through an OutputFormat: writes a partition, and commits it if the driver lets
 * it. Its result says whether the commit was its own.
 */
record FormatTask<K, V>(Output<K, V> output, FrozenConfiguration configuration, CommitTicket ticket)
    implements PartitionFunction<Tuple2<K, V>, Boolean> {

  @Override
  public Iterator<Boolean> apply(Iterator<Tuple2<K, V>> pairs, Computation computation)
      throws Exception {
    Attempt attempt = Attempt.of(configuration.thaw(), output.taskType(), computation);
    Output.Format<K, V> format = output.formatFor(attempt);
    OutputCommitter committer = format.committer();
    committer.setupTask(attempt);
    // The turn is given back last, so that the next attempt's commit follows this one's abort.
    try (CommitTurn turn = new CommitTurn(ticket, computation)) {
      try {
        long before = bytesWrittenByThisThread();
        write(pairs, format.openWriter(), attempt, computation.task());
        computation.task().counters().outputBytes += bytesWrittenByThisThread() - before;
        if (turn.await()) {
          if (committer.needsTaskCommit(attempt)) {
            committer.commitTask(attempt);
          }
          turn.committed();
          return List.of(true).iterator();
        }
      } catch (Throwable failure) {
        FormatSave.abort(failure, () -> committer.abortTask(attempt));
        throw failure;
      }
    }
    // Another attempt has committed this partition, so it is done even if that one's result is
    // lost.
    committer.abortTask(attempt);
    return List.of(false).iterator();
  }

  private void write(
      Iterator<Tuple2<K, V>> pairs,
      RecordWriter<K, V> writer,
      TaskAttemptContext attempt,
      TaskScope task)
      throws IOException, InterruptedException {
    try {
      while (pairs.hasNext()) {
        task.throwIfKilled();
        Tuple2<K, V> pair = pairs.next();
        writer.write(pair._1(), pair._2());
        task.counters().outputRecords++;
      }
    } catch (Throwable failure) {
      FormatSave.abort(failure, () -> writer.close(attempt));
      throw failure;
    }
    writer.close(attempt);
  }

  /** A format does not tell its size, but Hadoop counts what each thread writes. */
  @SuppressWarnings("deprecation") // Its successor has no counts by thread.
  private static long bytesWrittenByThisThread() {
    long bytes = 0;
    for (FileSystem.Statistics scheme : FileSystem.getAllStatistics()) {
      bytes += scheme.getThreadStatistics().getBytesWritten();
    }
    return bytes;
  }
}
