// SPDX-License-Identifier: MIT
// Messages that leave out the recipient, the amount, the chain or the contract.
pragma solidity ^0.8.20;

import "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Vouchers {
    IERC20 public token;
    address public signer = msg.sender;
    uint256 public price;
    mapping(uint256 => bool) public used;
    mapping(address => uint256) public balances;
    mapping(address => uint256) public nonces;

    function _spend(uint256 id, bytes memory fields, bytes memory signature) private {
        require(!used[id]);
        used[id] = true;
        require(ECDSA.recover(keccak256(abi.encode(block.chainid, address(this), id, fields)), signature) == signer);
    }

    function anyRecipient(uint256 id, address to, uint256 amount, bytes calldata signature) external { // want signature-check
        _spend(id, abi.encode(amount), signature);
        token.transfer(to, amount);
    }

    function anyCaller(uint256 id, uint256 amount, bytes calldata signature) external { // want signature-check
        _spend(id, abi.encode(amount), signature);
        payable(msg.sender).transfer(amount);
    }

    function anyAmount(uint256 id, uint256 amount, bytes calldata signature) external { // want signature-check
        _spend(id, abi.encode(msg.sender), signature);
        token.transfer(msg.sender, amount);
    }

    function anyCredit(uint256 id, address to, uint256 amount, bytes calldata signature) external { // want signature-check
        _spend(id, abi.encode(to), signature);
        balances[to] += amount;
    }

    function allSigned(uint256 id, address to, uint256 amount, bytes calldata signature) external {
        _spend(id, abi.encode(to, amount), signature);
        token.transfer(to, amount);
    }

    function callerPicksRecipient(uint256 id, address to, uint256 amount, bytes calldata signature) external {
        _spend(id, abi.encode(msg.sender, amount), signature);
        token.transfer(to, amount);
    }

    function callerIsTheSignedAccount(uint256 id, address who, uint256 amount, bytes calldata signature) external {
        require(who == msg.sender);
        _spend(id, abi.encode(who, amount), signature);
        token.transfer(msg.sender, amount);
    }

    function amountUnderASignedCap(uint256 id, uint256 amount, uint256 cap, bytes calldata signature) external {
        require(amount <= cap);
        _spend(id, abi.encode(msg.sender, cap), signature);
        token.transfer(msg.sender, amount);
    }

    function amountIsPaidFor(uint256 id, uint256 amount, bytes calldata signature) external payable {
        require(msg.value == amount * price);
        _spend(id, abi.encode(msg.sender), signature);
        token.transfer(msg.sender, amount);
    }

    function takerPays(uint256 id, uint256 amount, uint256 cost, bytes calldata signature) external {
        _spend(id, abi.encode(amount, cost), signature);
        token.transferFrom(msg.sender, signer, cost);
        token.transfer(msg.sender, amount);
    }

    function forwardsToAnyone(address from, address to, uint256 amount, bytes calldata signature) external { // want signature-check
        require(ECDSA.recover(keccak256(abi.encode(block.chainid, address(this), amount, nonces[from]++)), signature) == from);
        token.transferFrom(from, to, amount);
    }

    function noChain(uint256 amount, bytes calldata signature) external { // want signature-check note
        require(ECDSA.recover(keccak256(abi.encode(address(this), msg.sender, amount, nonces[msg.sender]++)), signature) == signer);
        token.transfer(msg.sender, amount);
    }

    function noContract(uint256 amount, bytes calldata signature) external { // want signature-check note
        require(ECDSA.recover(keccak256(abi.encode(block.chainid, msg.sender, amount, nonces[msg.sender]++)), signature) == signer);
        token.transfer(msg.sender, amount);
    }

    function noDomain(uint256 id, uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want signature-check note
        require(!used[id] && ecrecover(keccak256(abi.encode(id, msg.sender, amount)), v, r, s) == signer);
        used[id] = true;
        token.transfer(msg.sender, amount);
    }
}
