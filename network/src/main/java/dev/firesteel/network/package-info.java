/**
 * Requests, one-way messages and streams over TCP, in Spark's frames and behind its SASL handshake.
 * Start at {@link dev.firesteel.network.TransportContext}. Depends on {@code common} and Netty; no
 * Netty type is in the API, and none loads before the first connection.
 *
 * <p>Bodies are {@link java.nio.ByteBuffer}s and nothing needs releasing. A buffer that is sent is
 * read later, on an event loop, so its bytes must not change; its position is left alone. A buffer
 * that is received is backed by an array and belongs to the receiver.
 */
package dev.firesteel.network;
