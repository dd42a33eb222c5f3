/**
 * Example programs, for {@code bin/run-example}. They use only Spark's public API, and take their
 * master from {@code spark-submit}.
 */
package dev.firesteel.examples;
