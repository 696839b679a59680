# RFCs, each with a reported erratum. They have CRLF and form feeds: lines are counted by line feeds.
version: 1
credit: >-
  The RFCs are the work of their authors, and keep their own copyright terms. Each defect was found by the
  person who reported its erratum to the RFC Editor, who is named at
  https://www.rfc-editor.org/errata/eidNUMBER. The summaries are model-written, and the choice of cases is
  model-labelled.
cases:
  - id: rfc3080-eid992
    repo: adventureloop/rfc-series
    path: rfc3080.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 85340
    lines: [497, 499]
    erratum: 992
    problem: >-
      The prose lets the answer number run to 2^32-1, while the frame-header grammar caps it at 2^31-1. A
      sender following the prose can emit frames that a peer following the grammar treats as malformed.
    keywords:
      - [answer number, ansno]
      - ["2147483647", "4294967295", range]
  - id: rfc3279-eid2048
    repo: adventureloop/rfc-series
    path: rfc3279.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 55348
    lines: [866, 867]
    erratum: 2048
    problem: >-
      Section 2.3.5 puts the characteristic-two basis OID at arc 1, but the ASN.1 module puts it at arc 3. The
      three basis OIDs derived from it are therefore encoded differently depending on which is followed.
    keywords:
      - [basis, basisType, characteristic-two]
      - [OID, arc, identifier]
  - id: rfc4330-eid2263
    repo: adventureloop/rfc-series
    path: rfc4330.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 69445
    lines: [847, 849]
    erratum: 2263
    problem: >-
      The client sanity check throws away replies whose leap indicator is zero, yet zero is that field's
      normal no-warning value, so nearly every good reply is dropped. The check was meant for the version
      number.
    keywords:
      - [leap, LI]
      - [discard, reject, drop, sanity]
  - id: rfc4678-eid949
    repo: adventureloop/rfc-series
    path: rfc4678.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 105404
    lines: [1583, 1587]
    erratum: 949
    problem: >-
      The Set Member State Reply diagram carries type 0x1025, which the message-type table assigns to the
      deregistration reply; the table gives 0x1065 for this message. Replies built from the diagram are
      misidentified.
    keywords:
      - [Set Member State, "0x1065"]
      - ["0x1025"]
  - id: rfc5176-eid4280
    repo: adventureloop/rfc-series
    path: rfc5176.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 81448
    lines: [1185, 1217]
    erratum: 4280
    problem: >-
      Both attribute tables (first and last line of this range) forbid Error-Cause in ACK packets, but Section
      3.5 defines success codes that can be sent only in ACKs. An implementation enforcing the tables cannot
      send or accept those codes.
    keywords:
      - [Error-Cause]
      - [ACK]
  - id: rfc5568-eid1943
    repo: adventureloop/rfc-series
    path: rfc5568.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 124232
    lines: [1586, 1588]
    erratum: 1943
    problem: >-
      When an address assignment is requested, the new router is told to return the new care-of address with
      code 3, which the code list defines as keeping the previous address. The code for an assigned address is
      2.
    keywords:
      - [Code 3, Code 2]
      - [NCoA, PCoA, care-of]
  - id: rfc6402-eid5931
    repo: adventureloop/rfc-series
    path: rfc6402.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 68797
    lines: [1281, 1283]
    erratum: 5931
    problem: >-
      The Appendix A.1 module gives the archive key purpose the same OID as the RA key purpose (arc 28), while
      Appendix A.2 gives it 29. Certificates built from A.1 assert the wrong role.
    keywords:
      - [cmcArchive, archive]
      - [cmcRA, "28", "29"]
  - id: rfc6971-eid3937
    repo: adventureloop/rfc-series
    path: rfc6971.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 97575
    lines: [1299, 1301]
    erratum: 3937
    problem: >-
      The DFF option's data length is fixed at 2, but the data is a flags octet plus a 16-bit sequence number,
      which is 3 octets. Receivers would parse the last octet as the start of another option.
    keywords:
      - [length, Opt Data Len]
      - [octet, byte]
  - id: rfc7273-eid4450
    repo: adventureloop/rfc-series
    path: rfc7273.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 64692
    lines: [546, 556]
    erratum: 4450
    problem: >-
      The grammar demands a keyword prefix before the PTP domain name or number, but every SDP example with a
      domain gives the bare value. A parser built from the grammar rejects that form, which is the one the
      erratum confirms.
    keywords:
      - [domain]
      - [prefix, bare, domain-nmbr]
  - id: rfc7788-eid5113
    repo: adventureloop/rfc-series
    path: rfc7788.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 96389
    lines: [1468, 1489]
    erratum: 5113
    problem: >-
      The TLV diagrams number the DHCPv6 data TLV 37 and the DHCPv4 one 38, the reverse of the IANA section.
      Nodes following different sections read each other's DHCPv4 options as DHCPv6 and vice versa.
    keywords:
      - [DHCPv4, DHCPv6]
      - ["37", "38"]
  - id: rfc8072-eid5131
    repo: adventureloop/rfc-series
    path: rfc8072.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 67952
    lines: [419, 422]
    erratum: 5131
    problem: >-
      Any edit other than create on a missing resource must fail with 404. That makes insert impossible, since
      its target has to be new, and breaks merge, replace and remove; only delete and move should fail.
    keywords:
      - ["404", not exist, missing]
      - [insert, merge, replace]
  - id: rfc8288-eid5878
    repo: adventureloop/rfc-series
    path: rfc8288.txt
    commit: c07b491a578c7ce48c4fba00a5e61d6ebf241aca
    bytes: 52144
    lines: [1191, 1208]
    erratum: 5878
    problem: >-
      The steps handling starred (internationalised) parameters edit link_parameters after target_attributes
      has already been built from it, and only target_attributes reaches the output. They have no effect, so
      title* never replaces title.
    keywords:
      - [star, internationali]
      - [target_attributes]
