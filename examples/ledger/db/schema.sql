CREATE TABLE invoices (
    id        INTEGER PRIMARY KEY,
    customer  TEXT NOT NULL,
    cents     INTEGER NOT NULL,
    status    TEXT NOT NULL CHECK (status IN ('open', 'paid')),
    issued_on TEXT NOT NULL
);

CREATE TABLE invoices_archive (
    id        INTEGER PRIMARY KEY,
    customer  TEXT NOT NULL,
    cents     INTEGER NOT NULL,
    status    TEXT NOT NULL,
    issued_on TEXT NOT NULL
);

CREATE TABLE payments (
    id          INTEGER PRIMARY KEY,
    invoice_id  INTEGER NOT NULL REFERENCES invoices (id) ON DELETE CASCADE,
    cents       INTEGER NOT NULL,
    received_on TEXT NOT NULL
);
