// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {MerkleProof} from "@openzeppelin/contracts/utils/cryptography/MerkleProof.sol";
import {SignatureChecker} from "@openzeppelin/contracts/utils/cryptography/SignatureChecker.sol";

interface Ledger { function spend(address, uint256) external; }
interface Minter { function mint(address, uint256) external; }
interface Market { function settle(uint256) external returns (uint256); function settleFor(address, uint256) external returns (uint256); }

contract Vouchers {
    struct Voucher { address to; uint256 amount; uint256 id; uint256 deadline; }

    IERC20 token;
    Minter minter;
    Ledger ledger;
    address immutable signer;
    bytes32 domain;
    bytes32 root;
    bytes32 checkpoint;
    mapping(uint256 => bool) used;
    mapping(address => bool) claimed;
    mapping(address => uint256) nonces;
    mapping(address => uint256) earned;

    constructor(address trusted) { signer = trusted; }

    function digest(Voucher calldata v) internal view returns (bytes32) { return keccak256(abi.encode(domain, v)); }

    function redeem(Voucher calldata v, bytes calldata signature) external {
        require(block.timestamp <= v.deadline);
        require(ECDSA.recover(digest(v), signature) == signer); // want signature-check
        token.transfer(v.to, v.amount);
    }

    function redeemUntested(Voucher calldata v, bytes calldata signature) external {
        require(ECDSA.recover(digest(v), signature) == signer); // want signature-check
        used[v.id] = true;
        minter.mint(v.to, v.amount);
    }

    function redeemUnmarked(Voucher calldata v, bytes calldata signature) external {
        require(!used[v.id]);
        require(SignatureChecker.isValidSignatureNow(signer, digest(v), signature)); // want signature-check
        token.transfer(v.to, v.amount);
    }

    function redeemWithStillNonce(uint256 amount, bytes calldata signature) external {
        bytes32 message = keccak256(abi.encode(domain, msg.sender, amount, nonces[msg.sender]));
        require(ECDSA.recover(message, signature) == signer); // want signature-check
        token.transfer(msg.sender, amount);
    }

    function redeemFromAnySigner(Voucher calldata v, address issuer, bytes calldata signature) external {
        require(!used[v.id]);
        used[v.id] = true;
        require(ECDSA.recover(digest(v), signature) == issuer); // want signature-check
        token.transfer(v.to, v.amount);
    }

    function redeemGivenHash(bytes32 message, uint256 id, uint256 amount, bytes calldata signature) external {
        require(!used[id]);
        used[id] = true;
        require(ECDSA.recover(message, signature) == signer); // want signature-check
        token.transfer(msg.sender, amount);
    }

    function redeemThroughLedger(Voucher calldata v, bytes calldata signature) external {
        require(ECDSA.recover(digest(v), signature) == signer);
        ledger.spend(v.to, v.id);
        token.transfer(v.to, v.amount);
    }

    function buyAtSignedPrice(uint256 price, bytes calldata signature) external {
        require(ECDSA.recover(keccak256(abi.encode(domain, msg.sender, price)), signature) == signer);
        token.transferFrom(msg.sender, address(this), price);
        minter.mint(msg.sender, 1 ether);
    }

    function claimFor(address account, uint256 amount, bytes32[] calldata path, bytes calldata signature) external {
        require(ECDSA.recover(keccak256(abi.encode(domain, amount, nonces[account]++)), signature) == account);
        require(!claimed[account] && MerkleProof.verify(path, root, keccak256(abi.encode(account, amount))));
        claimed[account] = true;
        token.transfer(account, amount);
    }

    function collectFor(address account, address to, bytes calldata signature) external {
        require(ECDSA.recover(keccak256(abi.encode(domain, to, nonces[account]++)), signature) == account);
        uint256 amount = earned[account];
        earned[account] = 0;
        token.transfer(to, amount);
    }

    function advance(uint256 round, Voucher calldata v, bytes calldata signature) external {
        require(keccak256(abi.encode(round)) == checkpoint && v.id > round);
        require(ECDSA.recover(digest(v), signature) == signer);
        checkpoint = keccak256(abi.encode(v.id));
        token.transfer(v.to, v.amount);
    }
}

contract SignedQuotes {
    IERC20 token;
    Market market;
    address owner;
    address immutable oracle;
    address actingFor;
    bytes32 domain;
    bytes32 root;
    mapping(address => bool) claimers;
    mapping(uint256 => bool) claimed;
    mapping(address => uint256) nonces;

    constructor(address trusted) { oracle = trusted; }

    function addClaimer(address claimer) external {
        require(msg.sender == owner);
        claimers[claimer] = true;
    }

    function settleAtPrice(uint256 id, uint256 price, bytes calldata signature) external {
        require(ECDSA.recover(keccak256(abi.encode(domain, msg.sender, price)), signature) == oracle);
        token.transfer(msg.sender, market.settle(id));
    }

    function claimAsAgent(uint256 index, address account, uint256 amount, bytes32[] calldata path) external {
        require(claimers[msg.sender] && !claimed[index]);
        require(MerkleProof.verify(path, root, keccak256(abi.encode(index, account, amount))));
        claimed[index] = true;
        token.transfer(msg.sender, amount);
    }

    function settleWithPermit(address account, uint256 id, bytes calldata signature) external {
        require(ECDSA.recover(keccak256(abi.encode(domain, msg.sender, id, nonces[account]++)), signature) == account);
        actingFor = account;
        token.transfer(msg.sender, market.settleFor(actingFor, id));
    }
}
