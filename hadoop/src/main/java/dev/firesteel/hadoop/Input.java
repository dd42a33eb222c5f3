package dev.firesteel.hadoop;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;

/** What the two generations of InputFormat have in common. */
interface Input<K, V> extends Serializable {
  List<PackedSplit> splits(JobConf job) throws IOException, InterruptedException;

  PairReader<K, V> open(Writable split, Attempt attempt) throws IOException, InterruptedException;
}
