package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.serializer.SequenceBuilder;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Collects one key's values in memory, or in a file once they outgrow their allowance. */
final class GroupBuilder implements SequenceBuilder {
  private final GroupStorage storage;
  private final LongPredicate mayHold;
  private final Column values = new Column(false);
  private @Nullable GroupFile file;

  GroupBuilder(GroupStorage storage, LongPredicate mayHold) {
    this.storage = storage;
    this.mayHold = mayHold;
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
    if (!mayHold.test(values.bytes())) {
      file = new GroupFile(storage);
      for (int row = 0; row < values.size(); row++) {
        file.add(values.take(row));
      }
    }
  }

  long bytesInMemory() {
    return file == null ? values.bytes() : 0;
  }

  @Override
  public Iterable<Object> build() {
    if (file == null) {
      return Group.take(values, null, 0, values.size());
    }
    file.finish();
    return new SpilledGroup(new LoadedChunks(file, storage));
  }
}
