// What well-known names do, for use only where their real source is missing.
pragma solidity ^0.8.0;

interface Asset {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

interface Receiver {
    function onERC721Received(address from, uint256 id) external;
    function onERC1155Received(address from, uint256 id, uint256 amount) external;
}

interface Pool {
    function getReserves() external view returns (uint256, uint256);
    function getAmountsOut(uint256 amount, address[] calldata path) external view returns (uint256[] memory);
    function getAmountsIn(uint256 amount, address[] calldata path) external view returns (uint256[] memory);
    function observe(uint32 period) external view returns (int24);
}

contract Inherited {
    address admin;
    bool entered;
    bool initialized;
    bool isPaused;
    uint256 supply;
    mapping(address => uint256) balances;
    mapping(address => mapping(address => uint256)) allowances;
    mapping(address => mapping(address => bool)) operators;
    mapping(address => uint256) usedNonces;
    mapping(uint256 => address) owners;
    mapping(bytes32 => mapping(address => bool)) roles;

    modifier nonReentrant() { require(!entered); entered = true; _; entered = false; }
    modifier onlyOwner() { require(msg.sender == admin); _; }
    modifier initializer() { require(!initialized); initialized = true; _; }
    modifier whenNotPaused() { _requireNotPaused(); _; }
    modifier whenPaused() { require(isPaused); _; }
    modifier harmless() { _; }

    function _msgSender() internal view returns (address) { return msg.sender; }
    function _msgData() internal view returns (bytes calldata) { return msg.data; }
    function owner() internal view returns (address) { return admin; }
    function hasRole(bytes32 role, address who) internal view returns (bool) { return roles[role][who]; }
    function _disableInitializers() internal { initialized = true; }
    function _checkOwner() internal view { require(msg.sender == admin); }
    function _callerIsOwner() internal view returns (bool) { return msg.sender == admin; }
    function _checkRole(bytes32) internal view { require(msg.sender == admin); }
    function _checkRole(bytes32 role, address who) internal view { require(roles[role][who]); }

    function paused() internal view returns (bool) { return isPaused; }
    function _requireNotPaused() internal view { require(!isPaused); }
    function _pause() internal { isPaused = true; }
    function _unpause() internal { isPaused = false; }

    function totalSupply() internal view returns (uint256) { return supply; }
    function _totalMinted() internal view returns (uint256) { return supply; }
    function balanceOf(address who) internal view returns (uint256) { return balances[who]; }
    function balanceOf(address who, uint256) internal view returns (uint256) { return balances[who]; }
    function ownerOf(uint256 id) internal view returns (address) { return owners[id]; }
    function _ownerOf(uint256 id) internal view returns (address) { return owners[id]; }
    function _requireOwned(uint256 id) internal view returns (address) { require(owners[id] != address(0)); return owners[id]; }
    function isApprovedForAll(address from, address who) internal view returns (bool) { return operators[from][who]; }
    function _isApprovedOrOwner(address who, uint256 id) internal view returns (bool) {
        return owners[id] == who || operators[owners[id]][who];
    }
    function _exists(uint256 id) internal view returns (bool) { return owners[id] != address(0); }

    function _mint(address to, uint256 amount) internal { supply += amount; balances[to] += amount; }
    function _burn(address from, uint256 amount) internal { balances[from] -= amount; supply -= amount; }
    function _burn(address from, uint256, uint256 amount) internal { balances[from] -= amount; }
    function _burn(uint256 id, bool checksApproval) internal { if (checksApproval) _checkApproval(owners[id]); _burn(id); }
    function _burn(uint256 id) internal { require(owners[id] != address(0)); delete owners[id]; supply -= 1; }
    function _transfer(address from, address to, uint256 amount) internal { balances[from] -= amount; balances[to] += amount; }

    function _update(address from, address to, uint256 amount) internal { _transfer(from, to, amount); }
    function allowance(address from, address spender) internal view returns (uint256) { return allowances[from][spender]; }
    function _approve(address from, address spender, uint256 amount) internal { allowances[from][spender] = amount; }
    function _spendAllowance(address from, address spender, uint256 amount) internal { allowances[from][spender] -= amount; }
    function transfer(address to, uint256 amount) internal returns (bool) { _transfer(msg.sender, to, amount); return true; }
    function transferFrom(address from, address to, uint256 amount) internal returns (bool) {
        _spendAllowance(from, msg.sender, amount);
        _transfer(from, to, amount);
        return true;
    }

    function _transferOwnership(address to) internal { admin = to; }
    function _grantRole(bytes32 role, address who) internal { roles[role][who] = true; }
    function _setupRole(bytes32 role, address who) internal { roles[role][who] = true; }
    function _revokeRole(bytes32 role, address who) internal { roles[role][who] = false; }
    function grantRole(bytes32 role, address who) internal { _checkRole(role); _grantRole(role, who); }
    function revokeRole(bytes32 role, address who) internal { _checkRole(role); _revokeRole(role, who); }

    function _domainSeparatorV4() internal view returns (bytes32) { return keccak256(abi.encode(block.chainid, address(this))); }
    function _hashTypedDataV4(bytes32 data) internal view returns (bytes32) { return keccak256(abi.encode(_domainSeparatorV4(), data)); }
    function _hashTypedData(bytes32 data) internal view returns (bytes32) { return _hashTypedDataV4(data); }
    function _useNonce(address who) internal returns (uint256 used) { used = usedNonces[who]; usedNonces[who] = used + 1; }
    function _useCheckedNonce(address who, uint256 nonce) internal { require(_useNonce(who) == nonce); }

    function _safeMint(address to, uint256 id) internal {
        require(owners[id] == address(0));
        owners[id] = to;
        balances[to] += 1;
        supply += 1;
        Receiver(to).onERC721Received(address(0), id);
    }
    function _safeMint(address to, uint256 id, bytes memory) internal { _safeMint(to, id); }
    function safeTransferFrom(address from, address to, uint256 id) internal {
        _checkApproval(from);
        _safeTransfer(from, to, id, "");
    }
    function _checkApproval(address from) internal view { require(from == msg.sender || operators[from][msg.sender]); }
    function _safeTransfer(address from, address to, uint256 id, bytes memory) internal {
        require(owners[id] == from);
        owners[id] = to;
        Receiver(to).onERC721Received(from, id);
    }
    function _mint(address to, uint256 id, uint256 amount, bytes memory) internal {
        balances[to] += amount;
        supply += amount;
        Receiver(to).onERC1155Received(address(0), id, amount);
    }
    function _safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes memory) internal {
        balances[from] -= amount;
        balances[to] += amount;
        Receiver(to).onERC1155Received(from, id, amount);
    }
    function safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes memory data) internal {
        _checkApproval(from);
        _safeTransferFrom(from, to, id, amount, data);
    }
    function _mintBatch(address to, uint256[] memory ids, uint256[] memory amounts, bytes memory data) internal {
        _mint(to, ids[0], amounts[0], data);
    }
}

// What ERC-721 means by the names that it shares with ERC-20.
contract InheritedNFT is Inherited {
    function _mint(address to, uint256 id) internal {
        require(owners[id] == address(0));
        owners[id] = to;
        balances[to] += 1;
        supply += 1;
    }
    function _transfer(address from, address to, uint256 id) internal { require(owners[id] == from); owners[id] = to; }
    function transferFrom(address from, address to, uint256 id) internal {
        _checkApproval(from);
        require(owners[id] == from);
        owners[id] = to;
    }
}

// ERC-4626 with the virtual share that OpenZeppelin adds, since a base that cannot be seen must not count as flawed.
// Its calls go to the heir's overrides.
contract InheritedVault is Inherited {
    address immutable underlying;

    function asset() internal view returns (address) { return underlying; }
    function totalAssets() internal view returns (uint256) { return Asset(asset()).balanceOf(address(this)); }
    function _convertToShares(uint256 assets, uint8) internal view returns (uint256) {
        return assets * (totalSupply() + 1) / (totalAssets() + 1);
    }
    function _convertToAssets(uint256 shares, uint8) internal view returns (uint256) {
        return shares * (totalAssets() + 1) / (totalSupply() + 1);
    }
    function convertToShares(uint256 assets) internal view returns (uint256) { return _convertToShares(assets, 0); }
    function convertToAssets(uint256 shares) internal view returns (uint256) { return _convertToAssets(shares, 0); }
    function previewDeposit(uint256 assets) internal view returns (uint256) { return _convertToShares(assets, 0); }
    function previewMint(uint256 shares) internal view returns (uint256) { return _convertToAssets(shares, 1); }
    function previewWithdraw(uint256 assets) internal view returns (uint256) { return _convertToShares(assets, 1); }
    function previewRedeem(uint256 shares) internal view returns (uint256) { return _convertToAssets(shares, 0); }
    function maxWithdraw(address who) internal view returns (uint256) { return _convertToAssets(balanceOf(who), 0); }
    function maxRedeem(address who) internal view returns (uint256) { return balanceOf(who); }

    function deposit(uint256 assets, address to) internal returns (uint256 shares) {
        shares = previewDeposit(assets);
        _deposit(msg.sender, to, assets, shares);
    }
    function mint(uint256 shares, address to) internal returns (uint256 assets) {
        assets = previewMint(shares);
        _deposit(msg.sender, to, assets, shares);
    }
    function withdraw(uint256 assets, address to, address from) internal returns (uint256 shares) {
        shares = previewWithdraw(assets);
        _withdraw(msg.sender, to, from, assets, shares);
    }
    function redeem(uint256 shares, address to, address from) internal returns (uint256 assets) {
        assets = previewRedeem(shares);
        _withdraw(msg.sender, to, from, assets, shares);
    }
    function _deposit(address caller, address to, uint256 assets, uint256 shares) internal {
        require(Asset(asset()).transferFrom(caller, address(this), assets));
        _mint(to, shares);
    }
    function _withdraw(address caller, address to, address from, uint256 assets, uint256 shares) internal {
        if (caller != from) _spendAllowance(from, caller, shares);
        _burn(from, shares);
        require(Asset(asset()).transfer(to, assets));
    }
}

library Libraries {
    function add(uint256 a, uint256 b) internal pure returns (uint256) { return a + b; }
    function sub(uint256 a, uint256 b) internal pure returns (uint256) { return a - b; }
    function sub(uint256 a, uint256 b, string memory) internal pure returns (uint256) { return sub(a, b); }
    function mul(uint256 a, uint256 b) internal pure returns (uint256) { return a * b; }
    function div(uint256 a, uint256 b) internal pure returns (uint256) { return a / b; }
    function mod(uint256 a, uint256 b) internal pure returns (uint256) { return a % b; }
    function mulDiv(uint256 a, uint256 b, uint256 c) internal pure returns (uint256) { return a * b / c; }
    function mulDiv(uint256 a, uint256 b, uint256 c, uint8) internal pure returns (uint256) { return mulDiv(a, b, c); }
    function mulWad(uint256 a, uint256 b) internal pure returns (uint256) { return mulDiv(a, b, 1e18); }
    function mulWadDown(uint256 a, uint256 b) internal pure returns (uint256) { return mulDiv(a, b, 1e18); }
    function wadMul(uint256 a, uint256 b) internal pure returns (uint256) { return mulDiv(a, b, 1e18); }
    function divWad(uint256 a, uint256 b) internal pure returns (uint256) { return mulDiv(a, 1e18, b); }
    function divWadDown(uint256 a, uint256 b) internal pure returns (uint256) { return mulDiv(a, 1e18, b); }
    function wadDiv(uint256 a, uint256 b) internal pure returns (uint256) { return mulDiv(a, 1e18, b); }
    function rayMul(uint256 a, uint256 b) internal pure returns (uint256) { return mulDiv(a, b, 1e27); }
    function rayDiv(uint256 a, uint256 b) internal pure returns (uint256) { return mulDiv(a, 1e27, b); }
    function min(uint256 a, uint256 b) internal pure returns (uint256) { return a < b ? a : b; }
    function max(uint256 a, uint256 b) internal pure returns (uint256) { return a < b ? b : a; }

    function balanceOf(address token, address who) internal view returns (uint256) { return Asset(token).balanceOf(who); }
    function safeTransfer(address token, address to, uint256 amount) internal { require(Asset(token).transfer(to, amount)); }
    function safeTransferFrom(address token, address from, address to, uint256 amount) internal {
        require(Asset(token).transferFrom(from, to, amount));
    }
    function safeApprove(address token, address spender, uint256 amount) internal { Asset(token).approve(spender, amount); }
    function safeApproveWithRetry(address token, address spender, uint256 amount) internal { Asset(token).approve(spender, amount); }
    function forceApprove(address token, address spender, uint256 amount) internal { Asset(token).approve(spender, amount); }
    function safeIncreaseAllowance(address token, address spender, uint256 amount) internal { Asset(token).approve(spender, amount); }

    function sendValue(address to, uint256 amount) internal { functionCallWithValue(to, "", amount); }
    function safeTransferETH(address to, uint256 amount) internal { functionCallWithValue(to, "", amount); }
    function forceSafeTransferETH(address to, uint256 amount) internal { functionCallWithValue(to, "", amount); }
    function functionCall(address to, bytes memory data) internal returns (bytes memory) { return functionCallWithValue(to, data, 0); }
    function functionCallWithValue(address to, bytes memory data, uint256 amount) internal returns (bytes memory) {
        (bool ok, bytes memory result) = to.call{value: amount}(data);
        require(ok);
        return result;
    }
    function functionCall(address to, bytes memory data, string memory) internal returns (bytes memory) { return functionCall(to, data); }
    function functionCallWithValue(address to, bytes memory data, uint256 amount, string memory) internal returns (bytes memory) {
        return functionCallWithValue(to, data, amount);
    }
    function callContract(address to, bytes memory data) internal returns (bytes memory) { return functionCall(to, data); }
    function callContract(address to, uint256 amount, bytes memory data) internal returns (bytes memory) {
        return functionCallWithValue(to, data, amount);
    }
    function functionDelegateCall(address to, bytes memory data) internal returns (bytes memory) {
        (bool ok, bytes memory result) = to.delegatecall(data);
        require(ok);
        return result;
    }
    function isContract(address who) internal view returns (bool) { return who.code.length > 0; }

    function getReserves(address factory, address, address) internal view returns (uint256, uint256) { return Pool(factory).getReserves(); }
    function getAmountsOut(address factory, uint256 amount, address[] memory path) internal view returns (uint256[] memory) {
        return Pool(factory).getAmountsOut(amount, path);
    }
    function getAmountsIn(address factory, uint256 amount, address[] memory path) internal view returns (uint256[] memory) {
        return Pool(factory).getAmountsIn(amount, path);
    }
    function consult(address pool, uint32 period) internal view returns (int24) { return Pool(pool).observe(period); }

    function recover(bytes32 digest, bytes memory signature) internal pure returns (address) { return ecrecover(digest, signature); }
    function recover(bytes32 digest, uint8 v, bytes32 r, bytes32 s) internal pure returns (address) { return ecrecover(digest, v, r, s); }

    function tryRecover(bytes32 digest, bytes memory signature) internal pure returns (address, uint8, bytes32) {
        return (recover(digest, signature), 0, 0);
    }
    function isValidSignatureNow(address signer, bytes32 digest, bytes memory signature) internal pure returns (bool) {
        return recover(digest, signature) == signer;
    }
    function toEthSignedMessageHash(bytes32 data) internal pure returns (bytes32) { return keccak256(abi.encode(data)); }
    function toTypedDataHash(bytes32 domain, bytes32 data) internal pure returns (bytes32) { return keccak256(abi.encode(domain, data)); }
    function verify(bytes32[] memory proof, bytes32 root, bytes32 leaf) internal pure returns (bool) {
        return processProof(proof, leaf) == root;
    }
    function processProof(bytes32[] memory proof, bytes32 leaf) internal pure returns (bytes32) { return keccak256(abi.encode(leaf, proof)); }
    function verifyCalldata(bytes32[] memory proof, bytes32 root, bytes32 leaf) internal pure returns (bool) { return verify(proof, root, leaf); }

    function cloneDeterministic(address model, bytes32 salt) internal returns (address) { return deploy(0, salt, abi.encode(model)); }
    function deployDeterministicERC1967(address model, bytes32 salt) internal returns (address) { return cloneDeterministic(model, salt); }
    // CREATE3: the address depends on the salt alone, and the code comes afterwards.
    function deployDeterministic(bytes memory code, bytes32 salt) internal returns (address made) {
        made = deploy(0, salt, "");
        functionCall(made, code);
    }
    function deploy(bytes32 salt, bytes memory code, uint256) internal returns (address) { return deployDeterministic(code, salt); }
    function deploy(uint256 amount, bytes32 salt, bytes memory code) internal returns (address made) {
        assembly { made := create2(amount, add(code, 32), mload(code), salt) }
        require(made != address(0));
    }
}
