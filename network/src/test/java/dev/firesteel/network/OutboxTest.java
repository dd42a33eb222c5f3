package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The socket here takes a write only when the test says so. */
class OutboxTest {
  private final List<byte[]> writes = new ArrayList<>();
  private final List<ChannelPromise> promises = new ArrayList<>();
  private final List<ByteBuf> buffers = new ArrayList<>();
  private final EmbeddedChannel channel =
      new EmbeddedChannel(
          new ChannelOutboundHandlerAdapter() {
            @Override
            public void write(
                ChannelHandlerContext context, Object message, ChannelPromise promise) {
              ByteBuf buffer = (ByteBuf) message;
              writes.add(ByteBufUtil.getBytes(buffer));
              promises.add(promise);
              buffers.add(buffer);
              buffer.release();
            }
          });
  private final Outbox outbox = new Outbox(channel, 1 << 20);

  @AfterEach
  void releasesItsBuffer() {
    outbox.close();
    assertThat(buffers).allMatch(buffer -> buffer.refCnt() == 0);
  }

  private boolean offer(ByteBuffer bytes) {
    boolean taken = outbox.offer(new Outgoing.Buffers(ByteBuffer.allocate(0), bytes));
    channel.runPendingTasks();
    return taken;
  }

  private void takeEverything() {
    for (int i = 0; i < promises.size(); i++) {
      promises.get(i).trySuccess();
      channel.runPendingTasks();
    }
  }

  @Test
  void packsAllThatWaitsIntoOneWrite() {
    List.of("a", "b", "c", "d").forEach(text -> offer(Bytes.of(text)));
    takeEverything();

    assertThat(writes).map(bytes -> new String(bytes, UTF_8)).containsExactly("a", "bcd");
  }

  @Test
  void copiesALargeBodyNoFasterThanTheSocketTakesIt() {
    ByteBuffer body = ByteBuffer.wrap(Bytes.random(500_000));
    offer(body);
    assertThat(writes).singleElement().satisfies(bytes -> assertThat(bytes).hasSize(128 << 10));

    takeEverything();
    assertThat(Bytes.join(writes.stream().map(ByteBuffer::wrap).toArray(ByteBuffer[]::new)))
        .isEqualTo(body.array());
    assertThat(body.position()).isZero();
  }

  @Test
  void refusesMoreWhileTooMuchWaits() {
    assertThat(offer(ByteBuffer.allocate(2 << 20))).isTrue();
    assertThat(offer(Bytes.of("more"))).isFalse();

    takeEverything();
    assertThat(offer(Bytes.of("more"))).isTrue();
  }
}
