package dev.firesteel.hadoop;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskType;

/** An OutputFormat of the package {@code mapred}, whose committer the configuration names. */
record OldOutput<K, V>() implements Output<K, V> {
  @Override
  public TaskType taskType() {
    return TaskType.MAP;
  }

  @Override
  public Format<K, V> formatFor(Attempt attempt) {
    JobConf job = attempt.getJobConf();
    @SuppressWarnings("unchecked") // The format itself refuses records of other classes.
    OutputFormat<K, V> format = job.getOutputFormat();
    return new OldFormat<>(format, job.getOutputCommitter(), attempt);
  }

  private record OldFormat<K, V>(
      OutputFormat<K, V> format, OutputCommitter committer, Attempt attempt)
      implements Format<K, V> {
    @Override
    public void checkOutputSpecs(JobContext job) throws IOException {
      format.checkOutputSpecs(fileSystem(job.getJobConf()), job.getJobConf());
    }

    @Override
    public RecordWriter<K, V> openWriter() throws IOException {
      JobConf job = attempt.getJobConf();
      Path folder = FileOutputFormat.getOutputPath(job);
      if (folder != null) {
        // Formats that write several files put them here.
        FileOutputFormat.setWorkOutputPath(
            job,
            committer instanceof FileOutputCommitter files
                ? files.getWorkPath(attempt, folder)
                : folder);
      }
      String name =
          String.format(Locale.ROOT, "part-%05d", attempt.getTaskAttemptID().getTaskID().getId());
      var writer = format.getRecordWriter(fileSystem(job), job, name, attempt.reporter());
      return new RecordWriter<>() {
        @Override
        public void write(K key, V value) throws IOException {
          writer.write(key, value);
        }

        @Override
        public void close(org.apache.hadoop.mapreduce.TaskAttemptContext ignored)
            throws IOException {
          writer.close(attempt.reporter());
        }
      };
    }

    private static FileSystem fileSystem(JobConf job) throws IOException {
      Path folder = FileOutputFormat.getOutputPath(job);
      return folder == null ? FileSystem.get(job) : folder.getFileSystem(job);
    }
  }
}
