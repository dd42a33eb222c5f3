package dev.firesteel.hadoop;

import dev.firesteel.core.plan.lineage.Computation;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * The context that formats and committers of both generations get. Jobs and attempts are named as
 * MapReduce would, since paths are built from those names. Parquet finds its counters by
 * reflection, which takes a public class.
 */
public final class Attempt extends TaskAttemptContextImpl {
  private final AttemptCounters counters = new AttemptCounters();

  private Attempt(JobConf job, TaskAttemptID id) {
    super(job, id);
  }

  /** The id is unique across applications, so that committers tell their files apart. */
  static void nameJob(JobConf job) {
    int random = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
    job.set(
        MRJobConfig.ID, new JobID(Long.toString(System.currentTimeMillis()), random).toString());
  }

  static JobID jobOf(JobConf job) {
    return JobID.forName(job.get(MRJobConfig.ID));
  }

  /** No two attempts of a job have the same number. */
  static Attempt of(JobConf job, TaskType type, Computation computation) {
    return of(
        job,
        type,
        computation.partition(),
        (int) (computation.task().taskId() & Integer.MAX_VALUE));
  }

  /** Writes the attempt's names into the configuration. */
  static Attempt of(JobConf job, TaskType type, int partition, int attempt) {
    TaskAttemptID id = new TaskAttemptID(new TaskID(jobOf(job), type, partition), attempt);
    job.set(MRJobConfig.TASK_ID, id.getTaskID().toString());
    job.set(MRJobConfig.TASK_ATTEMPT_ID, id.toString());
    job.setBoolean(MRJobConfig.TASK_ISMAP, type == TaskType.MAP);
    job.setInt(MRJobConfig.TASK_PARTITION, partition);
    return new Attempt(job, id);
  }

  Reporter reporter() {
    return counters;
  }

  @Override
  public Counter getCounter(String group, String name) {
    return counters.getCounter(group, name);
  }

  @Override
  public Counter getCounter(Enum<?> key) {
    return counters.getCounter(key);
  }
}
