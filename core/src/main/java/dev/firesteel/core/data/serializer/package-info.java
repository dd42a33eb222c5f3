/**
 * Turns records and closures into bytes and back, with Java serialization's meaning.
 *
 * <p>An {@code Encoder} writes a record with the {@code Codec} of each class in it. When it meets a
 * class that has none, a cycle or deep nesting, it writes the whole record to a Java stream
 * instead, or to Kryo if that was asked for. {@code Tag} describes the format. {@code
 * SharedObjects} sends once what several records hold, and {@code BlockDigest} tells whether two
 * blocks have the same records.
 *
 * <p>Of core's packages, it may depend only on {@code task}.
 */
package dev.firesteel.core.data.serializer;
