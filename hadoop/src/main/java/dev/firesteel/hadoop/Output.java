package dev.firesteel.hadoop;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskType;

/** What the two generations of OutputFormat have in common. The configuration names the format. */
interface Output<K, V> extends Serializable {
  /** One instance of the format, whose committer and writer may share state. */
  interface Format<K, V> {
    void checkOutputSpecs(JobContext job) throws IOException, InterruptedException;

    OutputCommitter committer() throws IOException, InterruptedException;

    RecordWriter<K, V> openWriter() throws IOException, InterruptedException;
  }

  /** It shows in the names of some formats' files. */
  TaskType taskType();

  Format<K, V> formatFor(Attempt attempt) throws ClassNotFoundException;
}
