// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

contract Badges is ERC721("Badge", "BADGE") {
    address immutable issuer = msg.sender;
    uint256 nextId;
    mapping(uint256 => uint256) moves;

    function check(bytes memory fields, bytes calldata signature) private view {
        require(ECDSA.recover(keccak256(abi.encode(block.chainid, address(this), fields)), signature) == issuer);
    }

    function mintNamed(address to, uint256 id, bytes calldata signature) external {
        check(abi.encode(to, id), signature);
        _mint(to, id);
    }

    function mintAgain(address to, uint256 id, bytes calldata signature) external {
        check(abi.encode(to, id, moves[id]), signature);
        _mint(to, id);
    }

    function mintNext(address to, uint256 deadline, bytes calldata signature) external { // want signature-check
        require(block.timestamp < deadline);
        check(abi.encode(to, deadline), signature);
        _mint(to, nextId++);
    }
}

contract Sale {
    IERC20 token;
    address immutable owner = msg.sender;
    address approver;
    address treasury;
    bytes32 domain;
    mapping(address => bool) shops;
    mapping(address => uint256) bought;
    mapping(address => uint256) nonces;

    function configure(address next, address shop) external {
        require(msg.sender == owner);
        approver = next;
        shops[shop] = true;
    }

    function buy(uint8 v, bytes32 r, bytes32 s) external payable { // want signature-check note
        require(ecrecover(keccak256(abi.encode(domain, msg.sender)), v, r, s) == approver);
        bought[msg.sender] += msg.value * 100;
    }

    function charge(address payer, uint256 amount, uint256 price, bytes calldata signature) external {
        require(shops[msg.sender] && ECDSA.recover(keccak256(abi.encode(domain, price)), signature) == owner);
        require(amount * price > 1 ether);
        token.transferFrom(payer, treasury, amount);
    }

    function pullFor(address payer, uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want signature-check note
        require(ecrecover(keccak256(abi.encode(domain, amount, nonces[payer]++)), v, r, s) == payer);
        token.transferFrom(payer, treasury, amount);
    }
}

contract SignedBurns {
    address immutable keeper = msg.sender;
    address pool;
    bytes32 domain;
    mapping(address => uint256) balances;
    mapping(bytes32 => bool) seen;

    function burnOnce(uint256 amount, uint256 salt, uint8 v, bytes32 r, bytes32 s) external { // want signature-check
        bytes32 mark = keccak256(abi.encode(v, r, s));
        require(!seen[mark] && ecrecover(keccak256(abi.encode(domain, amount, salt)), v, r, s) == keeper);
        seen[mark] = true;
        balances[pool] -= amount;
    }

    function burnByDigest(uint256 amount, uint256 salt, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(domain, amount, salt));
        require(!seen[digest] && ecrecover(digest, v, r, s) == keeper);
        seen[digest] = true;
        balances[pool] -= amount;
    }
}
