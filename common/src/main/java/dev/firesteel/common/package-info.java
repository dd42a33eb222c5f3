/**
 * What every layer needs: typed settings, sizes and durations, time, threads, folders, ports and
 * secrets. Depends on the JDK and slf4j alone.
 */
package dev.firesteel.common;
