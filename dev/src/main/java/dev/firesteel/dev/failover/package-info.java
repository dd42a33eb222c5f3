/** The job that {@code dev/bin/failover-check} disturbs. It uses only Spark's API. */
package dev.firesteel.dev.failover;
