package dev.firesteel.akka;

import dev.firesteel.rpc.Protocol;

/** What travels, after its length. As in every {@link Protocol}, no class is named. */
sealed interface Packet {
  Protocol<Packet> PROTOCOL = Protocol.of(Packet.class);

  /** A step of the {@link SaslExchange}. Only a client gives its id. */
  record Token(String id, byte[] bytes) implements Packet {}

  /** A server's last word to a client that failed the exchange. */
  record Refused(String reason) implements Packet {}

  record OneWay(byte[] body) implements Packet {}

  record Call(long id, byte[] body) implements Packet {}

  record Answer(long id, byte[] body) implements Packet {}

  record Failed(long id, String message) implements Packet {}
}
