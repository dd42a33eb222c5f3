package dev.firesteel.rpc;

/**
 * Marks a message that has a reply.
 *
 * @param <R> the reply's type, which may be anything that a {@link Protocol}'s record may hold
 */
public interface Request<R> {}
