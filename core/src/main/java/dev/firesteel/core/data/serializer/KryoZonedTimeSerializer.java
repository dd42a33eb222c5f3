package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.ImmutableSerializer;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** Replaces Kryo's, which moves a time by an hour on the night that the clocks go back. */
final class KryoZonedTimeSerializer extends ImmutableSerializer<ZonedDateTime> {
  @Override
  public void write(Kryo kryo, Output output, ZonedDateTime time) {
    output.writeVarLong(time.toEpochSecond(), false);
    output.writeVarInt(time.getNano(), true);
    output.writeString(time.getZone().getId());
  }

  @Override
  public ZonedDateTime read(Kryo kryo, Input input, Class<? extends ZonedDateTime> type) {
    Instant instant = Instant.ofEpochSecond(input.readVarLong(false), input.readVarInt(true));
    return instant.atZone(ZoneId.of(input.readString()));
  }
}
