package dev.firesteel.core.driver;

import dev.firesteel.core.cluster.LoopEvent;
import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.ResultFold;
import dev.firesteel.core.scheduler.JobNotice;
import dev.firesteel.core.scheduler.Parcel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a job's results to its fold, and their updates to the accumulators. A result that arrives
 * before its turn waits unread, in the spool or on its executor.
 */
final class JobResults<T, R> {
  private final int jobId;
  private final Job<T, R> job;
  private final JobServices services;
  private final Spool spool;
  private final boolean holdsUpdates;
  private final Map<Integer, JobNotice.Result> early = new HashMap<>();
  private final NavigableMap<Integer, Parcel> heldUpdates = new TreeMap<>();
  private final BitSet counted = new BitSet();
  private ResultFold<T, R> fold;
  private int added;
  private int revision;

  /** If {@code holdsUpdates}, they wait for the job's end, since they cannot be taken back. */
  JobResults(int jobId, Job<T, R> job, JobServices services, boolean holdsUpdates) {
    this.jobId = jobId;
    this.job = job;
    this.services = services;
    this.spool = services.spool();
    this.holdsUpdates = holdsUpdates;
    this.fold = job.fold().get();
  }

  boolean isComplete() {
    return added == job.partitions().length;
  }

  /** The revision of the input that the results came from. */
  int revision() {
    return revision;
  }

  void take(JobNotice.Result result) throws Exception {
    early.put(result.index(), result);
    takeUpdates(result.index(), result.accumulators());
    JobNotice.Result next = early.remove(fold.needsOrder() ? added : result.index());
    while (next != null) {
      List<T> records = read(next);
      if (records == null) {
        return;
      }
      revision = next.revision();
      fold.add(next.index(), records);
      next = early.remove(++added);
    }
  }

  private void takeUpdates(int index, Parcel updates) throws IOException {
    if (counted.get(index)) {
      spool.release(updates);
    } else if (!holdsUpdates) {
      counted.set(index);
      services.accumulators().merge(updates);
    } else {
      Parcel replaced =
          updates.size() == 0 ? heldUpdates.remove(index) : heldUpdates.put(index, updates);
      if (replaced != null) {
        spool.release(replaced);
      }
    }
  }

  /**
   * Returns null if the executor that held the result is gone, in which case the task runs again.
   */
  @SuppressWarnings("unchecked") // The task wrote the dataset's records.
  private @Nullable List<T> read(JobNotice.Result result) throws IOException {
    FetchWatch source = new FetchWatch(services.env().parcels(), result.records());
    try (source) {
      List<T> records = new ArrayList<>();
      RecordReader reader = services.env().serializer().newReader(source);
      while (reader.hasNext()) {
        records.add((T) reader.read());
      }
      return records;
    } catch (IOException e) {
      if (!source.hasFailed()) {
        throw e;
      }
      services
          .scheduler()
          .post(new LoopEvent.ResultLost(jobId, result.index(), result.taskId(), e.toString()));
      return null;
    } finally {
      spool.release(result.records());
    }
  }

  /** Every result so far is void, and will come again. */
  void startOver() {
    releaseAll();
    fold = job.fold().get();
    added = 0;
  }

  void mergeHeldUpdates() throws IOException {
    for (Map.Entry<Integer, Parcel> next = heldUpdates.pollFirstEntry();
        next != null;
        next = heldUpdates.pollFirstEntry()) {
      services.accumulators().merge(next.getValue());
    }
  }

  void releaseAll() {
    for (JobNotice.Result result : early.values()) {
      spool.release(result.records());
    }
    early.clear();
    for (Parcel updates : heldUpdates.values()) {
      spool.release(updates);
    }
    heldUpdates.clear();
  }

  R finish() throws Exception {
    return fold.finish();
  }
}
