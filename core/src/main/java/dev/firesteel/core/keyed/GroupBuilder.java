package dev.firesteel.core.keyed;

import dev.firesteel.core.serializer.SequenceBuilder;
import org.jspecify.annotations.Nullable;

/** Collects one key's values in memory, or in a file once they outgrow their allowance. */
final class GroupBuilder implements SequenceBuilder {
  private final Workspace workspace;
  private final long allowedBytes;
  private final Column values = new Column();
  private @Nullable RecordFile file;

  GroupBuilder(Workspace workspace, long allowedBytes) {
    this.workspace = workspace;
    this.allowedBytes = allowedBytes;
  }

  @Override
  public void add(@Nullable Object value) {
    if (file != null) {
      file.add(value);
      return;
    }
    // A file is no use to a single value, which is in memory whenever it is read.
    if (values.size() == 0) {
      values.set(0, value);
      return;
    }
    values.add(value);
    if (values.bytes() > allowedBytes) {
      file = new RecordFile(workspace);
      for (int row = 0; row < values.size(); row++) {
        file.add(values.take(row));
      }
    }
  }

  @Override
  public Iterable<Object> build() {
    if (file == null) {
      return Group.take(values, null, 0, values.size());
    }
    file.finish();
    workspace.memory().markTaskScoped(workspace.task());
    return new SpilledGroup(file);
  }
}
