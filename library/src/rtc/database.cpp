#include "rtc/database.h"

#include <sqlite3.h>

#include <memory>

#include "support/fork_safe_mutex.h"

namespace splitfft {
namespace {

// Compiling a kernel is quicker than waiting longer.
constexpr int lock_timeout_ms = 1000;

thread_local int lock_depth = 0;

}  // namespace

DatabaseLock::DatabaseLock() {
    if (lock_depth++ == 0) ForkSafeMutex<Database>::get().lock();
}

DatabaseLock::~DatabaseLock() {
    if (--lock_depth == 0) ForkSafeMutex<Database>::get().unlock();
}

Database::Database() : Database(":memory:", Access::write) {}

Database::Database(const std::string& path, Access access) {
    const DatabaseLock lock;
    const int flags = access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    if (const int status = sqlite3_open_v2(path.c_str(), &connection_, flags, nullptr)) {
        sqlite3_close(connection_);
        throw DatabaseError(sqlite3_errstr(status), false);
    }
    sqlite3_busy_timeout(connection_, lock_timeout_ms);
    // The file may come from anyone.
    for (const int feature :
         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW}) {
        sqlite3_db_config(connection_, feature, 0, nullptr);
    }
    sqlite3_limit(connection_, SQLITE_LIMIT_LENGTH, 1 << 26);
}

Database::~Database() {
    const DatabaseLock lock;
    sqlite3_close(connection_);
}

void Database::check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_DONE) return;
    throw DatabaseError(sqlite3_errmsg(connection_), status == SQLITE_CORRUPT || status == SQLITE_NOTADB);
}

void Database::view(std::string_view image) {
    const DatabaseLock lock;
    auto* bytes = reinterpret_cast<unsigned char*>(const_cast<char*>(image.data()));
    check(sqlite3_deserialize(connection_, "main", bytes, std::ssize(image), std::ssize(image),
                              SQLITE_DESERIALIZE_READONLY));
    // Otherwise SQLite uses the pages where they lie, and may read a little past the end of a damaged one.
    run("PRAGMA mmap_size = 0");
}

std::string Database::image() const {
    const DatabaseLock lock;
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bytes(sqlite3_serialize(connection_, "main", &size, 0),
                                                                sqlite3_free);
    if (!bytes) throw DatabaseError("it cannot be copied", false);
    return {reinterpret_cast<const char*>(bytes.get()), static_cast<std::size_t>(size)};
}

void Database::reset() {
    const DatabaseLock lock;
    sqlite3_db_config(connection_, SQLITE_DBCONFIG_RESET_DATABASE, 1, nullptr);
    const int status = sqlite3_exec(connection_, "VACUUM", nullptr, nullptr, nullptr);
    sqlite3_db_config(connection_, SQLITE_DBCONFIG_RESET_DATABASE, 0, nullptr);
    check(status);
}

std::vector<Database::Row> Database::run(const char* sql, std::initializer_list<std::string_view> texts,
                                         std::initializer_list<std::string_view> blobs) const {
    const DatabaseLock lock;
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_, sql, -1, &statement, nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    int parameter = 0;
    for (const std::string_view text : texts) {
        check(sqlite3_bind_text64(statement, ++parameter, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8));
    }
    for (const std::string_view blob : blobs) {
        check(sqlite3_bind_blob64(statement, ++parameter, blob.data(), blob.size(), SQLITE_STATIC));
    }
    std::vector<Row> rows;
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        Row& row = rows.emplace_back();
        for (int column = 0; column < sqlite3_column_count(statement); ++column) {
            const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
            row.emplace_back(bytes, bytes + (bytes != nullptr ? sqlite3_column_bytes(statement, column) : 0));
        }
    }
    check(status);
    return rows;
}

long long Database::number(const char* sql) const { return std::stoll(run(sql).at(0).at(0)); }

void Database::transaction(const std::function<void()>& body) {
    const DatabaseLock lock;
    run("BEGIN IMMEDIATE");
    try {
        body();
        run("COMMIT");
    } catch (...) {
        sqlite3_exec(connection_, "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

}  // namespace splitfft
