package dev.firesteel.rpc;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The messages that an endpoint takes, which are the records of a sealed interface, and their
 * codecs. Each codec is derived when it is first needed, so keep a protocol in a constant.
 *
 * <p>Components and replies may be primitives and their boxes, {@code String}, {@code Duration},
 * enums, {@code byte[]}, {@code int[]}, {@code long[]}, records, sealed interfaces of records, and
 * a {@code List}, {@code Set}, {@code Map} or {@code Optional} of any of these. Nothing may be
 * null.
 */
public final class Protocol<M> {
  private final Class<M> type;
  private final Map<Class<?>, MessageCodec> replies = new ConcurrentHashMap<>();
  private volatile @Nullable SealedCodec messages;

  private Protocol(Class<M> type) {
    this.type = type;
  }

  public static <M> Protocol<M> of(Class<M> sealedInterface) {
    return new Protocol<>(sealedInterface);
  }

  /**
   * A message's bytes.
   *
   * @throws IllegalArgumentException if it cannot travel
   */
  public ByteBuffer encode(M message, int maxBytes) {
    WireOutput out = new WireOutput(maxBytes);
    write(message, out);
    return out.toBuffer();
  }

  /** Reads what {@link #encode} wrote, from a buffer that is backed by an array. */
  public M decode(ByteBuffer bytes) throws ProtocolException {
    return read(new WireInput(bytes));
  }

  public <R> ByteBuffer encodeReply(Request<R> request, R reply, int maxBytes) {
    WireOutput out = new WireOutput(maxBytes);
    try {
      replyCodec(request).writeNonNull(reply, out);
    } catch (IllegalArgumentException e) {
      throw cannotSend("the reply to " + request.getClass().getSimpleName(), e);
    }
    return out.toBuffer();
  }

  @SuppressWarnings("unchecked") // The codec was derived from R.
  public <R> R decodeReply(Request<R> request, ByteBuffer bytes) throws ProtocolException {
    WireInput in = new WireInput(bytes);
    Object reply = replyCodec(request).read(in);
    in.expectEnd();
    return (R) reply;
  }

  @Override
  public String toString() {
    return type.getSimpleName();
  }

  void write(Object message, WireOutput out) {
    try {
      messages().write(message, out);
    } catch (IllegalArgumentException e) {
      throw cannotSend(message.getClass().getSimpleName(), e);
    }
  }

  M read(WireInput in) throws ProtocolException {
    M message = type.cast(messages().read(in));
    in.expectEnd();
    return message;
  }

  M cast(Object message) {
    if (!type.isInstance(message)) {
      throw new IllegalArgumentException(message.getClass().getName() + " is not a " + this);
    }
    return type.cast(message);
  }

  int fingerprint() {
    return messages().fingerprint();
  }

  private SealedCodec messages() {
    SealedCodec known = messages;
    if (known == null) {
      known = new SealedCodec(type);
      messages = known;
    }
    return known;
  }

  private MessageCodec replyCodec(Request<?> request) {
    MessageCodec codec = replies.get(request.getClass());
    if (codec == null) {
      codec = MessageCodecs.of(replyType(request.getClass()));
      replies.put(request.getClass(), codec);
    }
    return codec;
  }

  private static Type replyType(Class<?> request) {
    for (Type parent : request.getGenericInterfaces()) {
      if (parent instanceof ParameterizedType generic
          && generic.getRawType().equals(Request.class)) {
        return generic.getActualTypeArguments()[0];
      } else if (parent instanceof Class<?> plain && Request.class.isAssignableFrom(plain)) {
        return replyType(plain);
      }
    }
    throw new IllegalArgumentException(request.getName() + " does not name the type of its reply");
  }

  private static IllegalArgumentException cannotSend(String what, IllegalArgumentException cause) {
    return new IllegalArgumentException("Cannot send " + what + ": " + cause.getMessage(), cause);
  }
}
