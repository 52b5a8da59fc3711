// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "@openzeppelin/contracts/access/AccessControl.sol";
import "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import "@openzeppelin/contracts/utils/cryptography/MerkleProof.sol";
import "@openzeppelin/contracts/utils/cryptography/SignatureChecker.sol";

interface IMintable {
    function mint(address to, uint256 amount) external;
}

contract Rewards is EIP712, AccessControl {
    using SafeERC20 for IERC20;

    struct Voucher { address to; uint256 amount; uint256 nonce; uint256 deadline; }

    bytes32 constant CLAIM = keccak256("Claim(address to,uint256 amount,uint256 nonce,uint256 deadline)");
    bytes32 constant SIGNER = keccak256("SIGNER");

    IERC20 token;
    IMintable points;
    address signer = msg.sender;
    bytes32 root;
    uint256 totalPaid;
    mapping(address => uint256) nonces;
    mapping(address => uint256) paid;
    mapping(address => uint256) claimedAt;
    mapping(uint256 => bool) usedNonces;
    mapping(bytes32 => bool) usedDigests;
    mapping(address => bool) claimed;
    mapping(uint256 => bool) bridged;
    mapping(bytes32 => bool) filled;

    constructor(bytes32 merkleRoot) EIP712("Rewards", "1") { root = merkleRoot; }

    function digest(address to, uint256 amount, uint256 nonce, uint256 deadline) private view returns (bytes32) {
        require(block.timestamp <= deadline);
        return _hashTypedDataV4(keccak256(abi.encode(CLAIM, to, amount, nonce, deadline)));
    }

    function claimUntilDeadline(Voucher calldata v, bytes calldata signature) external {
        require(hasRole(SIGNER, ECDSA.recover(digest(v.to, v.amount, v.nonce, v.deadline), signature))); // want signature-check
        totalPaid += v.amount;
        token.safeTransfer(v.to, v.amount);
    }

    function claimVoucher(Voucher calldata v, bytes calldata signature) external {
        require(hasRole(SIGNER, ECDSA.recover(digest(v.to, v.amount, v.nonce, v.deadline), signature)));
        require(!usedNonces[v.nonce]);
        usedNonces[v.nonce] = true;
        token.safeTransfer(v.to, v.amount);
    }

    function claimMarkedButUntested(uint256 amount, uint256 nonce, uint256 deadline, bytes calldata signature) external {
        require(ECDSA.recover(digest(msg.sender, amount, nonce, deadline), signature) == signer); // want signature-check
        usedNonces[nonce] = true;
        paid[msg.sender] += amount;
        points.mint(msg.sender, amount);
    }

    function claimTestedButUnmarked(uint256 amount, uint256 nonce, uint256 deadline, bytes calldata signature) external {
        bytes32 hash = digest(msg.sender, amount, nonce, deadline);
        require(!usedDigests[hash]);
        require(SignatureChecker.isValidSignatureNow(signer, hash, signature)); // want signature-check
        token.safeTransfer(msg.sender, amount);
    }

    function claimNonceStands(uint256 amount, uint256 deadline, bytes calldata signature) external {
        require(ECDSA.recover(digest(msg.sender, amount, nonces[msg.sender], deadline), signature) == signer); // want signature-check
        claimedAt[msg.sender] = block.timestamp;
        token.safeTransfer(msg.sender, amount);
    }

    function claimNonceUnmatched(uint256 amount, uint256 nonce, uint256 deadline, bytes calldata signature) external {
        require(ECDSA.recover(digest(msg.sender, amount, nonce, deadline), signature) == signer); // want signature-check
        nonces[msg.sender]++;
        token.safeTransfer(msg.sender, amount);
    }

    function claimNonceOfSender(address to, uint256 amount, uint256 deadline, bytes calldata signature) external {
        require(ECDSA.recover(digest(to, amount, nonces[to], deadline), signature) == signer); // want signature-check
        nonces[msg.sender]++;
        token.safeTransfer(to, amount);
    }

    function claimInOrder(uint256 amount, uint256 nonce, uint256 deadline, bytes calldata signature) external {
        require(nonce == nonces[msg.sender]++);
        require(SignatureChecker.isValidSignatureNow(signer, digest(msg.sender, amount, nonce, deadline), signature));
        token.safeTransfer(msg.sender, amount);
    }

    function claimCumulative(uint256 total, uint256 deadline, bytes calldata signature) external {
        require(ECDSA.recover(digest(msg.sender, total, 0, deadline), signature) == signer);
        uint256 due = total - paid[msg.sender];
        paid[msg.sender] = total;
        token.safeTransfer(msg.sender, due);
    }

    function claimSelfSigned(address by, uint256 amount, uint256 deadline, bytes calldata signature) external {
        bytes32 hash = digest(msg.sender, amount, nonces[msg.sender]++, deadline);
        require(SignatureChecker.isValidSignatureNow(by, hash, signature)); // want signature-check
        token.safeTransfer(msg.sender, amount);
    }

    function claimResultDropped(uint256 amount, uint256 deadline, bytes calldata signature) external {
        bytes32 hash = digest(msg.sender, amount, nonces[msg.sender]++, deadline);
        SignatureChecker.isValidSignatureNow(signer, hash, signature); // want signature-check
        token.safeTransfer(msg.sender, amount);
    }

    function claimAnyMessage(bytes32 hash, uint256 amount, bytes calldata signature) external {
        require(!usedDigests[hash] && ECDSA.recover(hash, signature) == signer); // want signature-check
        usedDigests[hash] = true;
        token.safeTransfer(msg.sender, amount);
    }

    function releaseForFee(uint256 amount, uint256 id, uint256 deadline, bytes calldata signature) external payable {
        require(!bridged[id] && msg.value == 0.01 ether);
        require(ECDSA.recover(digest(msg.sender, amount, id, deadline), signature) == signer); // want signature-check
        points.mint(msg.sender, amount);
    }

    function fillQuote(uint256 amount, uint256 price, uint256 deadline, bytes calldata signature) external {
        bytes32 hash = digest(msg.sender, amount, price, deadline);
        require(filled[hash] == false && ECDSA.recover(hash, signature) == signer); // want signature-check
        IERC20(address(points)).safeTransferFrom(msg.sender, address(this), price);
        token.safeTransfer(msg.sender, amount);
    }

    function dropCumulativeUnmarked(address to, uint256 total, bytes32[] calldata proof) external {
        require(MerkleProof.processProof(proof, keccak256(abi.encodePacked(to, total))) == root); // want signature-check
        token.safeTransfer(to, total - paid[to]);
    }

    function dropUnmarked(uint256 amount, bytes32[] calldata proof) external {
        require(!claimed[msg.sender]);
        require(MerkleProof.verify(proof, root, keccak256(abi.encodePacked(msg.sender, amount)))); // want signature-check
        token.safeTransfer(msg.sender, amount);
    }

    function dropMarksSender(address to, uint256 amount, bytes32[] calldata proof) external {
        require(!claimed[msg.sender]);
        require(MerkleProof.verifyCalldata(proof, root, keccak256(abi.encodePacked(to, amount)))); // want signature-check
        claimed[msg.sender] = true;
        token.safeTransfer(to, amount);
    }

    function dropAnyAmount(uint256 amount, bytes32[] calldata proof) external {
        require(!claimed[msg.sender]);
        require(MerkleProof.verify(proof, root, keccak256(abi.encodePacked(msg.sender)))); // want signature-check
        claimed[msg.sender] = true;
        token.safeTransfer(msg.sender, amount);
    }

    function dropResultDropped(uint256 amount, bytes32[] calldata proof) external {
        require(!claimed[msg.sender]);
        MerkleProof.verify(proof, root, keccak256(abi.encodePacked(msg.sender, amount))); // want signature-check
        claimed[msg.sender] = true;
        token.safeTransfer(msg.sender, amount);
    }

    function drop(address to, uint256 amount, bytes32[] calldata proof) external {
        require(!claimed[to]);
        require(MerkleProof.verify(proof, root, keccak256(bytes.concat(keccak256(abi.encode(to, amount))))));
        claimed[to] = true;
        token.safeTransfer(to, amount);
    }
}
