package dev.firesteel.core.data.serializer;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.$colon$colon;
import scala.collection.immutable.List;
import scala.collection.mutable.ListBuffer;

/** Carries a Scala {@code List} that is not empty. It needs no factory, as other collections do. */
final class ScalaListCodec implements Codec.Named {
  @Override
  public String name() {
    return ScalaCodecs.PREFIX + $colon$colon.class.getName();
  }

  /** Unlike that of {@link ScalaCollectionCodec}, whose bytes under this name would be misread. */
  @Override
  public int shape() {
    return 1;
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    encoder.sink.writeLength(((List<?>) value).length());
    for (Object rest = value; rest instanceof $colon$colon<?> cell; rest = cell.next()) {
      encoder.writeValue(cell.head());
    }
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    ListBuffer<@Nullable Object> elements = new ListBuffer<>();
    for (int left = decoder.source.readLength(); left > 0; left--) {
      elements.addOne(decoder.readValue());
    }
    return elements.toList();
  }

  @Override
  public boolean isImmutable() {
    return true;
  }
}
