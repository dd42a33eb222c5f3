/**
 * What makes two keys the same key in every JVM: hashing, equality, and the checks that a user's
 * hash code can be trusted. Depends on {@code task} and {@code serializer}.
 */
package dev.firesteel.core.data.keys;
