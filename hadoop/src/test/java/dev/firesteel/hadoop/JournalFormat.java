package dev.firesteel.hadoop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.awaitility.Awaitility;

/**
 * Keeps a task's keys in memory until it commits, as a database's format would, and notes each call
 * in a journal. The first commit of partition 0 meets the mishap that the configuration names.
 */
public final class JournalFormat extends OutputFormat<Object, Object> {
  static final String FOLDER = "journal.folder";
  static final String MISHAP = "journal.mishap";

  private final List<Object> keys = new ArrayList<>();

  static List<String> journalIn(Path folder) throws IOException {
    return Files.readAllLines(folder.resolve("journal"));
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    note(job, "check");
  }

  @Override
  public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext attempt) {
    return new RecordWriter<>() {
      @Override
      public void write(Object key, Object value) {
        keys.add(key);
      }

      @Override
      public void close(TaskAttemptContext attempt) throws IOException {
        note(attempt, "close " + keys);
      }
    };
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext attempt) {
    return new Committer();
  }

  private static Path folderOf(JobContext job) {
    return Path.of(job.getConfiguration().get(FOLDER));
  }

  private static void note(JobContext job, String call) throws IOException {
    Files.writeString(
        folderOf(job).resolve("journal"),
        call + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  private final class Committer extends OutputCommitter {
    @Override
    public void setupJob(JobContext job) throws IOException {
      note(job, "setupJob");
    }

    @Override
    public void commitJob(JobContext job) throws IOException {
      note(job, "commitJob");
    }

    @Override
    public void abortJob(JobContext job, JobStatus.State state) throws IOException {
      note(job, "abortJob");
    }

    @Override
    public void setupTask(TaskAttemptContext attempt) throws IOException {
      note(attempt, "setupTask");
    }

    @Override
    public boolean needsTaskCommit(TaskAttemptContext attempt) {
      return true;
    }

    @Override
    public void commitTask(TaskAttemptContext attempt) throws IOException {
      Path folder = folderOf(attempt);
      if (attempt.getTaskAttemptID().getTaskID().getId() == 0
          && folder.resolve("met").toFile().createNewFile()) {
        meet(attempt.getConfiguration().get(MISHAP, ""), folder);
      }
      note(attempt, "commit " + keys);
    }

    @Override
    public void abortTask(TaskAttemptContext attempt) throws IOException {
      note(attempt, "abortTask");
    }

    private void meet(String mishap, Path folder) throws IOException {
      switch (mishap) {
        case "failure" -> throw new IOException("The commit failed");
        case "death" -> Runtime.getRuntime().halt(1);
        case "rival" ->
            Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(
                    () -> journalIn(folder).stream().filter(("close " + keys)::equals).count() > 1);
        default -> {}
      }
    }
  }
}
