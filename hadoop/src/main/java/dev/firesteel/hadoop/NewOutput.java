package dev.firesteel.hadoop;

import java.io.IOException;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.ReflectionUtils;

/** An OutputFormat of the package {@code mapreduce}, which brings its committer. */
record NewOutput<K, V>() implements Output<K, V> {
  @Override
  public TaskType taskType() {
    return TaskType.REDUCE;
  }

  @Override
  public Format<K, V> formatFor(Attempt attempt) throws ClassNotFoundException {
    @SuppressWarnings("unchecked") // The format itself refuses records of other classes.
    OutputFormat<K, V> format =
        (OutputFormat<K, V>)
            ReflectionUtils.newInstance(attempt.getOutputFormatClass(), attempt.getConfiguration());
    return new Format<>() {
      @Override
      public void checkOutputSpecs(JobContext job) throws IOException, InterruptedException {
        format.checkOutputSpecs(job);
      }

      @Override
      public OutputCommitter committer() throws IOException, InterruptedException {
        return format.getOutputCommitter(attempt);
      }

      @Override
      public RecordWriter<K, V> openWriter() throws IOException, InterruptedException {
        return format.getRecordWriter(attempt);
      }
    };
  }
}
