package dev.firesteel.core.data.tables;

import java.util.ArrayList;
import java.util.List;

/** The sorted runs that a sort has spilled, oldest first. */
final class Runs {
  private static final int MOST_OPEN = 64;
  private static final int BUFFER_BYTES_PER_RUN = 128 << 10;

  private final Workspace workspace;
  private final SortOrder order;
  private final List<RecordFile> files = new ArrayList<>();
  private long largestRecordBytes;

  Runs(Workspace workspace, SortOrder order) {
    this.workspace = workspace;
    this.order = order;
  }

  boolean isEmpty() {
    return files.isEmpty();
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
      RecordFile merged = RecordFile.of(workspace, new Merge(neighbours, order));
      neighbours.clear();
      files.add(position, merged);
    }
    return new Merge(files, order);
  }

  /** An open run has its buffers and its next record, which takes more room as objects. */
  private long bytesPerOpenRun() {
    return BUFFER_BYTES_PER_RUN + 3 * largestRecordBytes;
  }
}
