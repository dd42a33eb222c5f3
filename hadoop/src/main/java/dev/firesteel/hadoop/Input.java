package dev.firesteel.hadoop;

import dev.firesteel.core.io.RecordCursor;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptContext;
import scala.Tuple2;

/** What the two generations of InputFormat have in common. */
interface Input<K, V> extends Serializable {
  List<PackedSplit> splits(JobConf job) throws IOException, InterruptedException;

  /** The cursor's pairs are the caller's to keep, and its offset counts from the split's start. */
  RecordCursor<Tuple2<K, V>> open(Writable split, TaskAttemptContext attempt)
      throws IOException, InterruptedException;
}
