package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands for a {@link RecordSequence} in a Java stream, the engine's or a user's. */
final class SequenceSerialForm implements Serializable {
  private static final long serialVersionUID = 1;

  private transient RecordSequence<?> sequence;

  SequenceSerialForm(RecordSequence<?> sequence) {
    this.sequence = sequence;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    if (out instanceof JavaRecordOutput ours) {
      SequenceCodec.writeBlock(ours.codecs().records(), sequence, out);
      return;
    }
    for (Object element : sequence) {
      out.writeBoolean(true);
      out.writeObject(element);
    }
    out.writeBoolean(false);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    if (in instanceof JavaRecordInput ours) {
      sequence = ListedSequence.readFrom(ours.codecs().records(), in);
      return;
    }
    List<@Nullable Object> elements = new ArrayList<>();
    while (in.readBoolean()) {
      elements.add(in.readObject());
    }
    sequence = new ListedSequence<>(elements);
  }

  private Object readResolve() {
    return sequence;
  }
}
