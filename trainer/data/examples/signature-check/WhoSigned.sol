// SPDX-License-Identifier: MIT
// Signers that are compared with nothing, with zero, or counted twice.
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
}

contract Permits {
    IERC20 public token;
    address public signer;
    address public backup;
    address public owner = msg.sender;
    mapping(address => uint256) public nonces;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(uint256 => address) public ownerOf;
    mapping(uint256 => address) public approved;
    mapping(address => bool) public isSigner;
    mapping(address => address) public delegates;

    constructor(address first) {
        signer = first;
        isSigner[first] = true;
    }

    function _digest(address who, bytes memory fields) private returns (bytes32) {
        return keccak256(abi.encode(block.chainid, address(this), who, nonces[who]++, fields));
    }

    function permit(address holder, address spender, uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want signature-check
        require(ecrecover(_digest(holder, abi.encode(spender, amount)), v, r, s) == holder);
        allowance[holder][spender] = amount;
    }

    function permitNotZero(address holder, address spender, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        address who = ecrecover(_digest(holder, abi.encode(spender, amount)), v, r, s);
        require(who != address(0) && who == holder);
        allowance[holder][spender] = amount;
    }

    function permitHolderNotZero(address holder, address spender, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(_digest(holder, abi.encode(spender, amount)), v, r, s) == holder);
        require(holder != address(0));
        allowance[holder][spender] = amount;
    }

    function permitToken(uint256 id, address spender, uint8 v, bytes32 r, bytes32 s) external { // want signature-check
        require(ecrecover(_digest(spender, abi.encode(id)), v, r, s) == ownerOf[id]);
        approved[id] = spender;
    }

    function signerNeverSet(uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want signature-check
        require(ecrecover(_digest(msg.sender, abi.encode(amount)), v, r, s) == backup);
        token.transfer(msg.sender, amount);
    }

    function signerSetAtDeployment(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(_digest(msg.sender, abi.encode(amount)), v, r, s) == signer);
        token.transfer(msg.sender, amount);
    }

    function listedSigner(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        require(isSigner[ecrecover(_digest(msg.sender, abi.encode(amount)), v, r, s)]);
        token.transfer(msg.sender, amount);
    }

    function anySigner(uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want signature-check
        require(ecrecover(_digest(msg.sender, abi.encode(amount)), v, r, s) != address(0));
        token.transfer(msg.sender, amount);
    }

    function callerSigns(uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want signature-check
        require(ecrecover(_digest(msg.sender, abi.encode(amount)), v, r, s) == msg.sender);
        token.transfer(msg.sender, amount);
    }

    function callerNamesSigner(address by, uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want signature-check
        require(by != address(0) && ecrecover(_digest(msg.sender, abi.encode(amount)), v, r, s) == by);
        token.transfer(msg.sender, amount);
    }

    function callerNamesListedSigner(address by, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        require(isSigner[by] && ecrecover(_digest(msg.sender, abi.encode(amount)), v, r, s) == by);
        token.transfer(msg.sender, amount);
    }

    function _valid(bytes32 digest, uint8 v, bytes32 r, bytes32 s) private view returns (bool) {
        return ecrecover(digest, v, r, s) == signer;
    }

    function resultDropped(uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want signature-check
        _valid(_digest(msg.sender, abi.encode(amount)), v, r, s);
        token.transfer(msg.sender, amount);
    }

    function actsForTheSigner(address to, uint256 nonce, uint8 v, bytes32 r, bytes32 s) external {
        address who = ecrecover(keccak256(abi.encode(block.chainid, address(this), to, nonce)), v, r, s);
        require(who != address(0) && nonce == nonces[who]++);
        delegates[who] = to;
    }
}

contract Committee {
    struct Signature {
        uint8 v;
        bytes32 r;
        bytes32 s;
    }
    IERC20 public token;
    uint256 public threshold;
    uint256 public nonce;
    address[] public members;
    mapping(address => bool) public isMember;
    mapping(bytes32 => mapping(address => bool)) public voted;

    constructor(address[] memory first, uint256 needed) {
        for (uint256 i; i < first.length; i++) {
            isMember[first[i]] = true;
        }
        members = first;
        threshold = needed;
    }

    function _digest(address to, uint256 amount) private returns (bytes32) {
        return keccak256(abi.encode(block.chainid, address(this), nonce++, to, amount));
    }

    function countsTwice(address to, uint256 amount, Signature[] calldata all) external { // want signature-check
        bytes32 digest = _digest(to, amount);
        require(all.length >= threshold);
        for (uint256 i; i < all.length; i++) {
            require(isMember[ecrecover(digest, all[i].v, all[i].r, all[i].s)]);
        }
        token.transfer(to, amount);
    }

    function talliesTwice(address to, uint256 amount, Signature[] calldata all) external { // want signature-check
        bytes32 digest = _digest(to, amount);
        uint256 count;
        for (uint256 i; i < all.length; i++) {
            if (isMember[ecrecover(digest, all[i].v, all[i].r, all[i].s)]) count++;
        }
        require(count >= threshold);
        token.transfer(to, amount);
    }

    function emptyListPasses(address to, uint256 amount, Signature[] calldata all) external { // want signature-check
        bytes32 digest = _digest(to, amount);
        address last;
        for (uint256 i; i < all.length; i++) {
            address who = ecrecover(digest, all[i].v, all[i].r, all[i].s);
            require(who > last && isMember[who]);
            last = who;
        }
        token.transfer(to, amount);
    }

    function strangersCount(address to, uint256 amount, Signature[] calldata all) external { // want signature-check
        bytes32 digest = _digest(to, amount);
        address last;
        require(all.length >= threshold);
        for (uint256 i; i < all.length; i++) {
            address who = ecrecover(digest, all[i].v, all[i].r, all[i].s);
            require(who > last);
            last = who;
        }
        token.transfer(to, amount);
    }

    function sorted(address to, uint256 amount, Signature[] calldata all) external {
        bytes32 digest = _digest(to, amount);
        address last;
        require(all.length >= threshold);
        for (uint256 i; i < all.length; i++) {
            address who = ecrecover(digest, all[i].v, all[i].r, all[i].s);
            require(who > last && isMember[who]);
            last = who;
        }
        token.transfer(to, amount);
    }

    function marked(address to, uint256 amount, Signature[] calldata all) external {
        bytes32 digest = _digest(to, amount);
        for (uint256 i; i < threshold; i++) {
            address who = ecrecover(digest, all[i].v, all[i].r, all[i].s);
            require(isMember[who] && !voted[digest][who]);
            voted[digest][who] = true;
        }
        token.transfer(to, amount);
    }

    function oneForEachMember(address to, uint256 amount, Signature[] calldata all) external {
        bytes32 digest = _digest(to, amount);
        for (uint256 i; i < members.length; i++) {
            require(ecrecover(digest, all[i].v, all[i].r, all[i].s) == members[i]);
        }
        token.transfer(to, amount);
    }
}
