package dev.firesteel.core.keyed;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The sorted runs that one side has spilled, oldest first. */
final class Runs {
  private static final int MOST_OPEN = 64;
  private static final int BUFFER_BYTES_PER_RUN = 128 << 10;

  private final Workspace workspace;
  private final @Nullable SortOrder order;
  private final List<RecordFile> files = new ArrayList<>();
  private long largestRecordBytes;

  /**
   * @param order the order of the runs, or null if that is by fingerprint
   */
  Runs(Workspace workspace, @Nullable SortOrder order) {
    this.workspace = workspace;
    this.order = order;
  }

  void add(RecordFile run) {
    run.finish();
    if (run.records() == 0) {
      run.delete();
    } else {
      files.add(run);
      largestRecordBytes = Math.max(largestRecordBytes, run.largestRecordBytes());
    }
  }

  /** Merges neighbours on disk until so few runs are left that all can be open at once. */
  Merge merge(long allowedBytes) {
    int mostOpen = (int) Math.max(2, Math.min(MOST_OPEN, allowedBytes / bytesPerOpenRun()));
    for (int position = 0; files.size() > mostOpen; position++) {
      int count = Math.min(mostOpen, files.size() - mostOpen + 1);
      if (position + count > files.size()) {
        position = 0;
      }
      List<RecordFile> neighbours = files.subList(position, position + count);
      RecordFile merged = mergeOnDisk(neighbours);
      neighbours.clear();
      files.add(position, merged);
    }
    return new Merge(files, order);
  }

  /** An open run has its buffers and its next record, which takes more room as objects. */
  private long bytesPerOpenRun() {
    return BUFFER_BYTES_PER_RUN + 3 * largestRecordBytes;
  }

  private RecordFile mergeOnDisk(List<RecordFile> runs) {
    RecordFile merged = new RecordFile(workspace);
    for (Merge pairs = new Merge(runs, order); pairs.hasNext(); ) {
      Tuple2<Object, Object> pair = pairs.next();
      merged.addPair(pair._1(), pair._2());
    }
    merged.finish();
    return merged;
  }
}
