# Public repositories at fixed commits. None of their text is kept here.
repositories:
  used to write the rules:
    zalando/patroni: a4a6dc02997db2ae5392261b697dd547c6258f41
    github/gh-ost: 145799eeb80081c8b66fe5f56f1d94e3d8fb1b35
    kubernetes-sigs/kubespray: 46dbdd3994b32640bcd806b0097f50e8fdf1d514
    rook/rook: d0c3b9ce6d64ff0c47074437aab7314b7adf7f2c
  not used to write the rules:
    goharbor/harbor: c50c7ddd6ea4e335a480b49c618281882ab7eec9
    sameersbn/docker-gitlab: 7982d9bfefa0d60ac57b521765e0c8e32c5221c8
    docker-library/docs: c4a9ba41443427b2ec1d5c4cc01879076aa4a1eb
    prometheus/docs: c105550aad07161f62d02e305ed09799ec6025fa
    supabase/auth: bc32168e13fdc928c98b449fc76bc3fdb9a293c5
    ansible/ansible-examples: b50586543c6c4be907fdc88f9f78a2b35d2a895f
    PostgREST/postgrest: 4834678902681402a56c490f29947826e7ed5308
    pallets/flask: 2ac89889f4cc330eabd50f295dcef02828522c69
# Model-labelled: the hashes of masked values that their files use as a password, key or token, samples and
# test values included. Any other mask counts as wrong.
credentials: >
  00810cf8b9 03ac674216 045928218d 089542505d 0bd2e9fded 0d73a55e38 10586d5950 15fb2a3af0 16c4e65183
  179c076ac5 1867af3ecc 1bc46a56f7 1c1185e02f 1ca01fcc9b 1d16111529 248f73ff0b 253c2e786c 2597a7caf6
  27a882ac74 2d92034e8a 334471734a 33ff43b726 357d4c5cd3 37bd45d638 3a9b560283 404e91050d 42a9798b99
  4342a61f78 437299becd 4373b1f690 47340ae845 4813494d13 4e7fcb0450 523c84ebba 53b9fe1d4c 582d1d4137
  5b0742cd01 61f3397479 64fd7f44c8 652c7dc687 65cd697768 65e84be335 6b12e2e74d 6b46e52b65 730f161aee
  7437de7520 76c135a8ec 785be4f13e 7b5431ad1a 7c4fc14d1d 7d485f4669 87757111ee 897424aa34 89e8963b0e
  8a3bd68408 8c6976e5b5 8d969eef6e 8eece03fbe 8f1336ed20 93fedde432 94aefb8be7 9a0ee54e2c 9f86d08188
  9fdb2e159e a219c919a4 a75c4b259e a7d1cea99b a942b37ccf ab38eadaeb b104040df6 b77457e89a c4318372f9
  c701938b85 c80ca61d43 c822a0abf4 d5764fb86e d90c1d5019 dbfe345db3 dc1da8315a e14cb9e5c0 e236a02896
  eaaa4a79c4 ecbabb4828 ecd71870d1 ef797c8118 f043c350d7 f05edaa142 f0b40cfd64 fb8b86b3a5 fcf730b6d9
  feb844908a
