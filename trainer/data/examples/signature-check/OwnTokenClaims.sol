// SPDX-License-Identifier: MIT
// A token that mints or credits on a proof, with and without a mark.
pragma solidity ^0.8.20;

import "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import "@openzeppelin/contracts/utils/cryptography/MerkleProof.sol";

contract Points {
    bytes32 public root;
    address public signer = msg.sender;
    uint256 public totalSupply;
    uint256 public rate;
    mapping(address => uint256) public balanceOf;
    mapping(address => bool) public claimed;
    mapping(bytes32 => bool) public used;

    constructor(bytes32 first) {
        root = first;
    }

    function _mint(address to, uint256 amount) private {
        totalSupply += amount;
        balanceOf[to] += amount;
    }

    function _listed(bytes memory fields, bytes32[] memory proof) private view returns (bool) {
        return MerkleProof.verify(proof, root, keccak256(fields));
    }

    function _signed(bytes memory fields, bytes memory signature) private view returns (bool) {
        return ECDSA.recover(keccak256(abi.encode(block.chainid, this, fields)), signature) == signer;
    }

    function claim(uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(_listed(abi.encode(msg.sender, amount), proof));
        _mint(msg.sender, amount);
    }

    function claimFor(address to, uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(_listed(abi.encode(to, amount), proof));
        _mint(to, amount);
    }

    function claimFlat(bytes32[] calldata proof) external { // want signature-check
        require(_listed(abi.encode(msg.sender), proof));
        _mint(msg.sender, rate);
    }

    function claimEther(address payable to, uint256 amount, bytes32[] calldata proof) external { // want signature-check
        require(_listed(abi.encode(to, amount), proof));
        to.transfer(amount);
    }

    function claimFlatEther(bytes32[] calldata proof) external { // want signature-check
        require(_listed(abi.encode(msg.sender), proof));
        payable(msg.sender).transfer(rate);
    }

    function claimOnce(uint256 amount, bytes32[] calldata proof) external {
        require(!claimed[msg.sender] && _listed(abi.encode(msg.sender, amount), proof));
        claimed[msg.sender] = true;
        _mint(msg.sender, amount);
    }

    function buy(bytes32[] calldata proof) external payable {
        require(_listed(abi.encode(msg.sender), proof));
        _mint(msg.sender, msg.value * rate);
    }

    function mintSigned(address to, uint256 amount, bytes calldata signature) external { // want signature-check
        require(_signed(abi.encode(to, amount), signature));
        _mint(to, amount);
    }

    function mintFlat(bytes calldata signature) external { // want signature-check
        require(_signed(abi.encode(msg.sender), signature));
        _mint(msg.sender, rate);
    }

    function mintAnyAmount(uint256 amount, bytes calldata signature) external { // want signature-check
        require(!claimed[msg.sender] && _signed(abi.encode(msg.sender), signature));
        claimed[msg.sender] = true;
        _mint(msg.sender, amount);
    }

    function mintOnAnyHash(bytes32 digest, uint256 amount, bytes calldata signature) external { // want signature-check
        require(!used[digest] && ECDSA.recover(digest, signature) == signer);
        used[digest] = true;
        _mint(msg.sender, amount);
    }

    function buySigned(bytes calldata signature) external payable {
        require(_signed(abi.encode(msg.sender), signature));
        _mint(msg.sender, msg.value * rate);
    }
}
