package dev.firesteel.hadoop;

import dev.firesteel.core.plan.files.FileOutputs;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.ResultFold;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.spark.SparkException;
import scala.Tuple2;

/**
 * The driver's side of a save through an OutputFormat: it checks, sets up, and commits or aborts
 * the job.
 */
final class FormatSave {
  private FormatSave() {}

  static <K, V> void run(Dataset<Tuple2<K, V>> pairs, JobConf job, Output<K, V> output) {
    FileOutputs.listInputs(pairs);
    Path folder = FileOutputFormat.getOutputPath(job);
    if (folder != null) {
      Connectors.require(folder, job);
    }
    ConfiguredStorage.of(pairs.lineage().services().files())
        .authorize(job, folder == null ? new Path[0] : new Path[] {folder});
    Attempt.nameJob(job);
    HadoopConfigurations.preferAtomicCommits(job);
    // S3A's committers keep the uploads of concurrent jobs apart by it.
    job.setIfUnset("fs.s3a.committer.uuid", UUID.randomUUID().toString());
    JobContext context = new JobContextImpl(job, Attempt.jobOf(job));
    try {
      Output.Format<K, V> format = output.formatFor(Attempt.of(job, output.taskType(), 0, 0));
      if (pairs.lineage().services().files().validatesOutputs()) {
        format.checkOutputSpecs(context);
      }
      OutputCommitter committer = format.committer();
      committer.setupJob(context);
      try {
        runTasks(pairs, job, output);
        committer.commitJob(context);
      } catch (Throwable failure) {
        abort(failure, () -> committer.abortJob(context, JobStatus.State.FAILED));
        throw failure;
      }
    } catch (IOException | InterruptedException | ClassNotFoundException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** A failure to tidy up must not hide why the work failed, nor an interrupt prevent it. */
  static void abort(Throwable failure, AutoCloseable tidying) {
    boolean interrupted = Thread.interrupted();
    try {
      tidying.close();
    } catch (Exception e) {
      if (e != failure) {
        failure.addSuppressed(e);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static <K, V> void runTasks(
      Dataset<Tuple2<K, V>> pairs, JobConf job, Output<K, V> output) {
    RpcEnv rpc = pairs.lineage().services().rpc();
    CommitTicket ticket = CommitTicket.create(rpc, Attempt.jobOf(job).toString());
    RpcEndpointRef<?> arbiter =
        rpc.setupEndpoint(ticket.endpoint(), CommitMessage.PROTOCOL, new CommitArbiter());
    try {
      Dataset<Boolean> written =
          pairs.mapPartitions(
              new FormatTask<>(output, new FrozenConfiguration(job), ticket), false);
      AtomicInteger starts = new AtomicInteger();
      pairs
          .lineage()
          .jobs()
          .run(
              Job.of(written, () -> new Commits(starts.incrementAndGet() > 1))
                  .withOutsideEffects());
    } finally {
      // From here on, an attempt that wakes late finds nobody to let it commit.
      rpc.stop(arbiter);
    }
  }

  /**
   * Hears whether each partition was committed by the attempt that reports it. A job starts over
   * when recomputed inputs differ, and an earlier commit may then hold the old records.
   */
  private record Commits(boolean startedOver) implements ResultFold<Boolean, Boolean> {
    @Override
    public void add(int index, List<Boolean> ownCommit) {
      if (startedOver && !ownCommit.get(0)) {
        throw ExceptionUtils.asRuntimeException(
            new SparkException(
                "Partition "
                    + index
                    + " was committed before its input was computed again, with other records."
                    + " Make the RDD deterministic, or checkpoint it before saving."));
      }
    }

    @Override
    public Boolean finish() {
      return true;
    }
  }
}
