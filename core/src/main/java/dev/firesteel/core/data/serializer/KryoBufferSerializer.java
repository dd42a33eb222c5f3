package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Carries a {@code ByteBuffer} with all its bytes, its position, its limit and its byte order. */
final class KryoBufferSerializer extends Serializer<ByteBuffer> {
  @Override
  public void write(Kryo kryo, Output output, ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.capacity()];
    buffer.duplicate().clear().get(bytes);
    output.writeVarInt(bytes.length, true);
    output.writeBytes(bytes);
    output.writeBoolean(buffer.isDirect());
    output.writeVarInt(buffer.limit(), true);
    output.writeVarInt(buffer.position(), true);
    output.writeBoolean(buffer.isReadOnly());
    output.writeBoolean(buffer.order() == ByteOrder.BIG_ENDIAN);
  }

  @Override
  public ByteBuffer read(Kryo kryo, Input input, Class<? extends ByteBuffer> type) {
    byte[] bytes = input.readBytes(input.readVarInt(true));
    ByteBuffer buffer =
        input.readBoolean()
            ? ByteBuffer.allocateDirect(bytes.length).put(bytes)
            : ByteBuffer.wrap(bytes);
    buffer.limit(input.readVarInt(true)).position(input.readVarInt(true));
    return (input.readBoolean() ? buffer.asReadOnlyBuffer() : buffer)
        .order(input.readBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }
}
