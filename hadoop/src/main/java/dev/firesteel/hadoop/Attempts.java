package dev.firesteel.hadoop;

import dev.firesteel.core.lineage.Computation;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * Names jobs and attempts as MapReduce would, since formats and committers build paths from those
 * names. The contexts of {@code mapred} serve both generations.
 */
final class Attempts {
  private Attempts() {}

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
  static TaskAttemptContext of(JobConf job, TaskType type, Computation computation) {
    return of(
        job,
        type,
        computation.partition(),
        (int) (computation.task().taskId() & Integer.MAX_VALUE));
  }

  /** Writes the attempt's names into the configuration. */
  static TaskAttemptContext of(JobConf job, TaskType type, int partition, int attempt) {
    TaskAttemptID id = new TaskAttemptID(new TaskID(jobOf(job), type, partition), attempt);
    job.set(MRJobConfig.TASK_ID, id.getTaskID().toString());
    job.set(MRJobConfig.TASK_ATTEMPT_ID, id.toString());
    job.setBoolean(MRJobConfig.TASK_ISMAP, type == TaskType.MAP);
    job.setInt(MRJobConfig.TASK_PARTITION, partition);
    return new TaskAttemptContextImpl(job, id);
  }
}
