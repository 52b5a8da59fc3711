// SPDX-License-Identifier: MIT
// Signed claims that can be used again, beside ones that spend something.
pragma solidity ^0.8.20;

import "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
}

interface INonces {
    function spend(address who, uint256 nonce) external;
}

contract Claims {
    IERC20 public token;
    INonces public registry;
    address public signer = msg.sender;
    address public owner = msg.sender;
    uint256 public totalPaid;
    uint256 public supply;
    uint256 public price;
    mapping(address => uint256) public nonces;
    mapping(uint256 => bool) public usedIds;
    mapping(bytes32 => bool) public usedHashes;
    mapping(bytes => bool) public usedSignatures;
    mapping(address => uint256) public paid;
    mapping(address => uint256) public balances;
    mapping(address => bool) public verified;
    mapping(uint256 => address) public ownerOf;

    function _digest(bytes memory fields) private view returns (bytes32) {
        return keccak256(abi.encode(block.chainid, address(this), fields));
    }

    function _signed(bytes memory fields, bytes memory signature) private view returns (bool) {
        return ECDSA.recover(_digest(fields), signature) == signer;
    }

    function noNonce(uint256 amount, bytes calldata signature) external { // want signature-check
        require(_signed(abi.encode(msg.sender, amount), signature));
        token.transfer(msg.sender, amount);
    }

    function onlyADeadline(address to, uint256 amount, uint256 deadline, bytes calldata signature) external { // want signature-check
        require(block.timestamp <= deadline && _signed(abi.encode(to, amount, deadline), signature));
        token.mint(to, amount);
    }

    function onlyCounted(uint256 amount, bytes calldata signature) external { // want signature-check
        require(_signed(abi.encode(msg.sender, amount), signature));
        paid[msg.sender] += amount;
        totalPaid += amount;
        payable(msg.sender).transfer(amount);
    }

    function nonceNeverSpent(uint256 amount, bytes calldata signature) external { // want signature-check
        require(_signed(abi.encode(msg.sender, amount, nonces[msg.sender]), signature));
        token.transfer(msg.sender, amount);
    }

    function idNeverTested(uint256 id, uint256 amount, bytes calldata signature) external { // want signature-check
        require(_signed(abi.encode(msg.sender, id, amount), signature));
        usedIds[id] = true;
        token.transfer(msg.sender, amount);
    }

    function idNeverMarked(uint256 id, uint256 amount, bytes calldata signature) external { // want signature-check
        require(!usedIds[id] && _signed(abi.encode(msg.sender, id, amount), signature));
        balances[msg.sender] += amount;
    }

    function idNotSigned(uint256 id, uint256 amount, bytes calldata signature) external { // want signature-check
        require(!usedIds[id] && _signed(abi.encode(msg.sender, amount), signature));
        usedIds[id] = true;
        token.transfer(msg.sender, amount);
    }

    function onlyASupplyCap(uint256 count, bytes calldata signature) external { // want signature-check
        require(supply + count <= 10000 && _signed(abi.encode(msg.sender, count), signature));
        supply += count;
        balances[msg.sender] += count;
    }

    function spendsABalance(address from, address to, uint256 amount, bytes calldata signature) external { // want signature-check
        require(ECDSA.recover(_digest(abi.encode(to, amount)), signature) == from && balances[from] >= amount);
        balances[from] -= amount;
        balances[to] += amount;
    }

    function pullsAgain(address from, address to, uint256 amount, bytes calldata signature) external { // want signature-check
        require(ECDSA.recover(_digest(abi.encode(to, amount)), signature) == from);
        token.transferFrom(from, to, amount);
    }

    function marksTheBytes(uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want signature-check
        bytes32 key = keccak256(abi.encode(v, r, s));
        require(!usedHashes[key] && ecrecover(_digest(abi.encode(msg.sender, amount)), v, r, s) == signer);
        usedHashes[key] = true;
        token.transfer(msg.sender, amount);
    }

    function marksCanonicalBytes(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 key = keccak256(abi.encode(v, r, s));
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0);
        require(!usedHashes[key] && ecrecover(_digest(abi.encode(msg.sender, amount)), v, r, s) == signer);
        usedHashes[key] = true;
        token.transfer(msg.sender, amount);
    }

    function marksBytesOfALibrary(uint256 amount, bytes calldata signature) external {
        require(!usedSignatures[signature] && _signed(abi.encode(msg.sender, amount), signature));
        usedSignatures[signature] = true;
        token.transfer(msg.sender, amount);
    }

    function spendsANonce(uint256 amount, bytes calldata signature) external {
        require(_signed(abi.encode(msg.sender, amount, nonces[msg.sender]++), signature));
        token.transfer(msg.sender, amount);
    }

    function testsANonce(uint256 amount, uint256 nonce, bytes calldata signature) external {
        require(nonce == nonces[msg.sender]++ && _signed(abi.encode(msg.sender, amount, nonce), signature));
        token.transfer(msg.sender, amount);
    }

    function marksTheId(uint256 id, uint256 amount, bytes calldata signature) external {
        require(!usedIds[id] && _signed(abi.encode(msg.sender, id, amount), signature));
        usedIds[id] = true;
        token.transfer(msg.sender, amount);
    }

    function marksTheDigest(uint256 amount, bytes calldata signature) external {
        bytes32 digest = _digest(abi.encode(msg.sender, amount));
        require(!usedHashes[digest] && ECDSA.recover(digest, signature) == signer);
        usedHashes[digest] = true;
        token.transfer(msg.sender, amount);
    }

    function cumulative(uint256 total, bytes calldata signature) external {
        require(_signed(abi.encode(msg.sender, total), signature));
        uint256 due = total - paid[msg.sender];
        paid[msg.sender] = total;
        token.transfer(msg.sender, due);
    }

    function capped(uint256 count, uint256 cap, bytes calldata signature) external {
        require(paid[msg.sender] + count <= cap && _signed(abi.encode(msg.sender, cap), signature));
        paid[msg.sender] += count;
        token.mint(msg.sender, count);
    }

    function mintsAnId(uint256 id, bytes calldata signature) external {
        require(ownerOf[id] == address(0) && _signed(abi.encode(msg.sender, id), signature));
        ownerOf[id] = msg.sender;
        balances[msg.sender] += 1;
    }

    function setsAFlag(bytes calldata signature) external {
        require(_signed(abi.encode(msg.sender), signature));
        verified[msg.sender] = true;
    }

    function admitsABuyer(uint256 count, bytes calldata signature) external payable {
        require(msg.value == count * price && _signed(abi.encode(msg.sender), signature));
        balances[msg.sender] += count;
    }

    function admitsADepositor(uint256 amount, bytes calldata signature) external {
        require(_signed(abi.encode(msg.sender), signature));
        token.transferFrom(msg.sender, address(this), amount);
        balances[msg.sender] += amount;
    }

    function spentElsewhere(uint256 amount, uint256 nonce, bytes calldata signature) external {
        require(_signed(abi.encode(msg.sender, amount, nonce), signature));
        registry.spend(msg.sender, nonce);
        token.transfer(msg.sender, amount);
    }

    function relayedByOwner(address to, uint256 amount, bytes calldata signature) external {
        require(msg.sender == owner && _signed(abi.encode(to, amount), signature));
        token.transfer(to, amount);
    }
}
